import { fromBinary, toBinary } from '@bufbuild/protobuf';
import { FrameSchema, RequestSchema, type Frame, type Request } from './gen/rookery/v1/protocol_pb.js';

/** As much of a WebSocket as a link needs. The browser's fits, and so does that of the package `ws`. */
export interface Socket {
  binaryType: string;
  readonly readyState?: number;
  addEventListener(type: 'open' | 'close' | 'error', listener: () => void): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
  send(data: Uint8Array<ArrayBuffer>): void;
  close(): void;
}

export type Dial = (url: string, protocol: string) => Socket;

/** WebSocket.CLOSING, which Node may not have. */
const closing = 2;

interface LinkEvents {
  opened(): void;
  frame(frame: Frame): void;
  /** Nothing has come for a heartbeat. After another the link is lost. */
  quiet(): void;
  lost(): void;
}

/** One socket to one node. It notices silence itself, since a browser may report no close for minutes. */
export class Link {
  #socket: Socket | undefined;
  #timer: ReturnType<typeof setTimeout>;
  #heartbeatMs = 0;

  constructor(
    dial: Dial,
    readonly url: string,
    greetingMs: number,
    private readonly events: LinkEvents,
  ) {
    this.#timer = setTimeout(() => this.drop(), greetingMs);
    let socket: Socket;
    try {
      socket = dial(url, 'rookery.v1.proto');
    } catch {
      // Some browsers throw for an address that the page's policy does not admit.
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => events.lost());
      return;
    }
    this.#socket = socket;
    socket.binaryType = 'arraybuffer';
    socket.addEventListener('open', () => this.#socket && events.opened());
    socket.addEventListener('message', ({ data }) => this.#socket && this.#receive(data as ArrayBuffer));
    socket.addEventListener('close', () => this.drop());
    socket.addEventListener('error', () => this.drop());
  }

  /** Ends the wait for a greeting, and starts listening for silence. */
  keepAlive(heartbeatMs: number): void {
    this.#heartbeatMs = heartbeatMs;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = setTimeout(() => this.drop(), heartbeatMs);
      this.events.quiet();
    }, heartbeatMs);
  }

  send(request: Request): void {
    // A browser logs an error for what is sent while the server is closing. The next socket resends it.
    if ((this.#socket?.readyState ?? 0) < closing) this.#socket?.send(toBinary(RequestSchema, request));
  }

  /** Closes the link and reports it lost. */
  drop(): void {
    if (!this.#socket) return;
    this.close();
    this.events.lost();
  }

  /** Closes the link. It reports nothing more. */
  close(): void {
    const socket = this.#socket;
    this.#socket = undefined;
    clearTimeout(this.#timer);
    socket?.close();
  }

  #receive(data: ArrayBuffer): void {
    if (this.#heartbeatMs) this.keepAlive(this.#heartbeatMs);
    let frame: Frame;
    try {
      frame = fromBinary(FrameSchema, new Uint8Array(data));
    } catch {
      return this.drop();
    }
    this.events.frame(frame);
  }
}
