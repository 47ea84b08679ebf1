// A client of the Rookery protocol, for browsers and Node. It moves to another
// node when its own fails, resends what had no reply, and resumes its streams.
import { create, toBinary, type MessageInitShape } from '@bufbuild/protobuf';
import { Code } from './gen/rookery/v1/error_pb.js';
import { RequestSchema, type Frame, type Notice, type Reply, type Request, type Update } from './gen/rookery/v1/protocol_pb.js';
import type { Welcome } from './gen/rookery/v1/session_pb.js';
import { ServerClock } from './clock.js';
import { Link, type Dial } from './link.js';
import { Refusal } from './refusal.js';

type CallInit = NonNullable<Exclude<MessageInitShape<typeof RequestSchema>, Request>['call']>;
export type Call = NonNullable<CallInit['case']>;
export type Fields<C extends Call> = Extract<CallInit, { case: C }>['value'];
type Answer = Exclude<NonNullable<Reply['result']['case']>, 'error'>;
type AnswerOf<A extends Answer> = Extract<Reply['result'], { case: A }>['value'];

/** A client is `moving` when its node has sent it to another, which is no fault and takes a moment. */
export type Status = 'connecting' | 'online' | 'moving' | 'reconnecting' | 'closed';

export interface Options {
  /** Where to start. The cluster tells of its other nodes. */
  urls: string[];
  /** From an earlier welcome. With none the client is a new guest. */
  token?: string;
  /** Opens a socket, where there is no global WebSocket. */
  dial?: Dial;
  onStatus?(status: Status): void;
  onWelcome?(welcome: Welcome): void;
  /** The cluster does not accept the token, and the client has closed. */
  onSignedOut?(why: Refusal): void;
}

export interface Watcher {
  update(update: Update): void;
  notice?(notice: Notice): void;
  /** The stream cannot be watched, or no longer. */
  ended?(why: Refusal): void;
  /** The whole client has closed. */
  closed?(why: Refusal): void;
}

interface Pending {
  request: Request;
  tries: number;
  /** It belongs to one socket, as a watch does, and is not resent on the next. */
  passing: boolean;
  settle(result: Reply['result']): void;
}

interface Stream {
  watchers: Set<Watcher>;
  epoch: string;
  seq: bigint;
  /** The watch that awaits its reply. What comes before that is from an older one. */
  asking?: bigint;
}

const greetingMs = 6000;
/** Players cannot wait as long as the server would to learn that a node is silent. */
const longestHeartbeatMs = 3000;
const maxPending = 256;
const maxRequestBytes = 16 * 1024;
const maxTries = 20;
const maxRateLimitedTries = 5;

const backoff = (tries: number) => Math.min(100 * 2 ** tries, 3000) * (0.5 + Math.random() / 2);

export const requestOf = <C extends Call>(id: bigint, call: C, value: Fields<C>): Request => create(RequestSchema, { id, call: { case: call, value } as CallInit });

export class Client {
  readonly clock = new ServerClock();
  #options: Options;
  #urls: string[];
  #token: string;
  #player = '';
  #session = '';
  #whyClosed = 'the client was closed';
  #status: Status = 'connecting';
  #link: Link | undefined;
  #failures = 0;
  #redial: ReturnType<typeof setTimeout> | undefined;
  #lastId = 0n;
  #pending = new Map<bigint, Pending>();
  #streams = new Map<string, Stream>();

  constructor(options: Options) {
    this.#options = options;
    this.#urls = options.urls;
    this.#token = options.token ?? '';
    this.#connect(options.urls[0] ?? '');
  }

  /** The node that the client is connected to, or trying. */
  get url(): string {
    return this.#link?.url ?? '';
  }

  /** The id that seats and standings show. It is empty until the first welcome. */
  get player(): string {
    return this.#player;
  }

  /** Makes a request, which takes effect once through any number of reconnections. It rejects with a Refusal. */
  async call<C extends Call>(call: C, fields: Fields<C>): Promise<void> {
    await this.request(call, fields);
  }

  /** As `call`, for a request whose reply has the named result. */
  async ask<C extends Call, A extends Answer>(call: C, fields: Fields<C>, answer: A): Promise<AnswerOf<A>> {
    const result = await this.request(call, fields);
    if (result.case !== answer) throw new Refusal(Code.INTERNAL, `${call} was answered by ${result.case}, not ${answer}`);
    return result.value as AnswerOf<A>;
  }

  /** Follows a stream, from a snapshot, until the returned function is called. */
  watch(name: string, watcher: Watcher): () => void {
    const stream = this.#streams.get(name) ?? { watchers: new Set(), epoch: '', seq: 0n };
    this.#streams.set(name, stream);
    stream.watchers.add(watcher);
    stream.epoch = '';
    if (this.#status === 'online') this.#subscribe(name, stream);
    if (this.#status === 'closed') watcher.closed?.(new Refusal(Code.UNAVAILABLE, this.#whyClosed));
    return () => {
      stream.watchers.delete(watcher);
      if (stream.watchers.size > 0 || this.#streams.get(name) !== stream) return;
      this.#streams.delete(name);
      if (stream.asking) this.#pending.delete(stream.asking);
      if (this.#status === 'online') this.#pass('unwatch', { stream: name }, () => {});
    };
  }

  /** Checks the connection now, as when a device wakes or finds a network. */
  wake(): void {
    if (this.#status === 'online') return this.#ping();
    if (this.#redial === undefined) return;
    clearTimeout(this.#redial);
    this.#connect(this.#nextUrl());
  }

  close(): void {
    this.#link?.close();
    clearTimeout(this.#redial);
    this.#redial = undefined;
    this.#setStatus('closed');
    const error = { $typeName: 'rookery.v1.Error', code: Code.UNAVAILABLE, message: this.#whyClosed, retry: false, note: '' } as const;
    for (const pending of this.#pending.values()) if (!pending.passing) pending.settle({ case: 'error', value: error });
    this.#pending.clear();
    for (const { watchers } of this.#streams.values()) for (const watcher of watchers) watcher.closed?.(new Refusal(error.code, error.message));
    this.#streams.clear();
  }

  protected request<C extends Call>(call: C, fields: Fields<C>): Promise<Reply['result']> {
    return new Promise((resolve, reject) => {
      const request = this.#number(call, fields);
      if (this.#status === 'closed') throw new Refusal(Code.UNAVAILABLE, this.#whyClosed);
      if (this.#pending.size >= maxPending) throw new Refusal(Code.BUSY, `${maxPending} requests await their replies`);
      // The server would close the socket, and so would each node that it was resent to.
      if (toBinary(RequestSchema, request).length > maxRequestBytes) throw new Refusal(Code.TOO_LARGE, 'a request may have 16 KiB');
      const settle: Pending['settle'] = (result) =>
        result.case === 'error' ? reject(new Refusal(result.value.code, result.value.message, result.value.note)) : resolve(result);
      this.#pending.set(request.id, { request, tries: 0, passing: false, settle });
      if (this.#status === 'online') this.#link?.send(request);
    });
  }

  #number<C extends Call>(call: C, value: Fields<C>): Request {
    return requestOf(++this.#lastId, call, value);
  }

  #pass<C extends Call>(call: C, fields: Fields<C>, settle: Pending['settle']): bigint {
    const request = this.#number(call, fields);
    this.#pending.set(request.id, { request, tries: 0, passing: true, settle });
    this.#link?.send(request);
    return request.id;
  }

  #connect(url: string): void {
    this.#redial = undefined;
    this.#link = new Link(this.#options.dial ?? ((to, protocol) => new WebSocket(to, protocol)), url, greetingMs, {
      opened: () => this.#pass('hello', { token: this.#token, session: this.#session }, (result) => this.#greeted(result)),
      frame: (frame) => this.#receive(frame),
      quiet: () => this.#ping(),
      lost: () => this.#reconnect(),
    });
  }

  #greeted(result: Reply['result']): void {
    if (result.case === 'error' && result.value.code === Code.UNAUTHENTICATED) {
      this.#whyClosed = result.value.message;
      this.close();
      return this.#options.onSignedOut?.(new Refusal(result.value.code, result.value.message, result.value.note));
    }
    if (result.case !== 'welcome') return this.#link?.drop();
    const welcome = result.value;
    this.#player = welcome.player;
    this.#token = welcome.token;
    this.#session = welcome.session;
    this.#learn(welcome.urls);
    this.#link?.keepAlive(Math.min(welcome.heartbeatMs, longestHeartbeatMs));
    this.#ping();
    for (const [name, stream] of this.#streams) this.#subscribe(name, stream);
    for (const { request, passing } of this.#pending.values()) if (!passing) this.#link?.send(request);
    this.#setStatus('online');
    this.#options.onWelcome?.(welcome);
  }

  /** The first addresses are kept, since a proxy may be the only way in. A token that has travelled only under TLS stays so. */
  #learn(urls: string[]): void {
    const scheme = this.url.startsWith('wss:') ? 'wss:' : '';
    if (urls.length > 0) this.#urls = [...new Set([...this.#options.urls, ...urls.filter((url) => url.startsWith(scheme))])];
  }

  #nextUrl(): string {
    // A first step by lot spreads a dead node's clients over the others.
    const step = this.#failures > 1 ? 1 : 1 + Math.floor(Math.random() * (this.#urls.length - 1));
    return this.#urls[(this.#urls.indexOf(this.url) + step) % this.#urls.length] ?? '';
  }

  #reconnect(status: Status = 'reconnecting'): void {
    for (const [id, { passing }] of this.#pending) if (passing) this.#pending.delete(id);
    const pause = this.#failures++ === 0 ? 0 : backoff(this.#failures - 2);
    this.#redial = setTimeout(() => this.#connect(this.#nextUrl()), pause);
    this.#setStatus(status);
  }

  #ping(): void {
    const sent = performance.now();
    // A node that greets and then fails at once must not be redialled in a tight loop.
    const settled = this.#status === 'online';
    this.#pass('ping', {}, (result) => {
      if (result.case !== 'pong') return;
      if (settled) this.#failures = 0;
      this.clock.sample(Number(result.value.timeMs), sent, performance.now());
      this.#learn(result.value.urls);
    });
  }

  #subscribe(name: string, stream: Stream): void {
    if (stream.asking) this.#pending.delete(stream.asking);
    if (stream.seq < 0n) stream.epoch = '';
    stream.asking = this.#pass('watch', { stream: name, epoch: stream.epoch, after: stream.epoch ? stream.seq : 0n }, (result) => {
      stream.asking = undefined;
      if (result.case === 'error') return this.#end(name, result.value);
      if (result.case !== 'watching') return;
      // Until its snapshot comes, a new epoch has nothing to resume from.
      if (stream.epoch !== result.value.epoch) stream.seq = -1n;
      stream.epoch = result.value.epoch;
    });
  }

  #end(name: string, why: { code: Code; message: string; retry: boolean }): void {
    if (why.retry) return this.#link?.drop();
    const watchers = this.#streams.get(name)?.watchers ?? [];
    this.#streams.delete(name);
    for (const watcher of watchers) watcher.ended?.(new Refusal(why.code, why.message));
  }

  #receive({ body }: Frame): void {
    if (body.case === 'reply') return this.#replied(body.value);
    if (body.case === 'leaving') {
      this.#learn(body.value.urls);
      this.#failures = 0;
      this.#link?.close();
      return this.#reconnect('moving');
    }
    const stream = body.value && this.#streams.get(body.value.stream);
    if (!stream || stream.asking) return;
    if (body.case === 'notice') {
      if (body.value.body.case === 'ended') return this.#end(body.value.stream, body.value.body.value);
      for (const watcher of [...stream.watchers]) watcher.notice?.(body.value);
    } else if (body.case === 'update') {
      const update = body.value;
      if (!update.snapshot && update.seq <= stream.seq) return;
      if (!update.snapshot && update.seq !== stream.seq + 1n) return this.#subscribe(update.stream, stream);
      stream.seq = update.seq;
      for (const watcher of [...stream.watchers]) watcher.update(update);
    }
  }

  #replied({ id, result }: Reply): void {
    const pending = this.#pending.get(id);
    if (!pending) return;
    if (result.case === 'error' && result.value.retry) {
      const { code } = result.value;
      // This node may be cut off from the rest, so another gets the next try.
      if (code === Code.UNAVAILABLE && (pending.passing || ++pending.tries < maxTries)) return this.#link?.drop();
      if (++pending.tries < (code === Code.RATE_LIMITED ? maxRateLimitedTries : maxTries)) {
        const link = this.#link;
        setTimeout(() => this.#pending.has(id) && link?.send(pending.request), backoff(pending.tries));
        return;
      }
    }
    this.#pending.delete(id);
    pending.settle(result);
  }

  #setStatus(status: Status): void {
    if (status === this.#status) return;
    this.#status = status;
    this.#options.onStatus?.(status);
  }
}
