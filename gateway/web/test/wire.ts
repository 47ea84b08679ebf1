// A node's end of a socket, whose every word is written by the test.
import { create, fromBinary, toBinary, type MessageInitShape } from '@bufbuild/protobuf';
import { FrameSchema, RequestSchema, type ReplySchema, type Request } from '@protocol/protocol';
import type { Call, Socket } from '@rookery/client';

export class Wire implements Socket {
  binaryType = '';
  sent: Request[] = [];
  closed = false;
  #events = new EventTarget();
  constructor(readonly url: string) {}

  addEventListener(type: string, listener: (event: never) => void) {
    this.#events.addEventListener(type, listener as EventListener);
  }
  send(data: Uint8Array) {
    this.sent.push(fromBinary(RequestSchema, data));
  }
  close() {
    this.closed = true;
  }
  emit(type: string, data?: Uint8Array) {
    this.#events.dispatchEvent(new MessageEvent(type, { data }));
  }
  all(call: Call) {
    return this.sent.filter((request) => request.call.case === call);
  }
  push(body: MessageInitShape<typeof FrameSchema>['body']) {
    this.emit('message', toBinary(FrameSchema, create(FrameSchema, { body })));
  }
  /** Answers the latest request of a kind. */
  answer(call: Call, result?: MessageInitShape<typeof ReplySchema>['result']) {
    this.push({ case: 'reply', value: { id: this.all(call).at(-1)?.id, result } });
  }
  welcome() {
    this.emit('open');
    this.answer('hello', { case: 'welcome', value: { player: 'ann', token: 'secret', session: 'one', urls: ['ws://a', 'ws://b'], heartbeatMs: 1000 } });
    return this;
  }
  update(seq: number, snapshot = false) {
    this.push({ case: 'update', value: { stream: 'table/t', seq: BigInt(seq), snapshot } });
  }
}
