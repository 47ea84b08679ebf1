// The page's end of the worker that runs the device's actors. The worker starts when it is first needed.
import { fromBinary, toBinary } from '@bufbuild/protobuf';
import { effect, signal } from '@preact/signals';
import { Code } from '@protocol/error';
import { SavedGameSchema, type SavedGame } from '@protocol/player';
import { FrameSchema, RequestSchema, type Frame, type Reply } from '@protocol/protocol';
import { requestOf, Refusal, type Call, type Fields, type Watcher } from '@rookery/client';
import { remember } from '../state/device';
import { server } from '../state/session';
import type { FromDevice, Order, ToDevice } from './messages';
import { known, own } from './player';
import { release } from './release';
import { trusted } from './scripts';
import { broken, unsaved, when } from './state';

export type Result = Reply['result'];

interface Subscription {
  stream: string;
  watcher: Watcher;
  /** It has had its snapshot. */
  begun: boolean;
}

const maxPending = 256;

/** A hidden tab starts no worker, since that would take the device from the tab in use. */
const visible = signal(!document.hidden);
let worker: Worker | undefined;
let lastId = 0;
const pending = new Map<number, { resolve(result: Result): void; reject(why: Refusal): void }>();
const subscriptions = new Set<Subscription>();

export const isRunning = () => worker !== undefined;

/** Asks the device. It rejects with a Refusal. */
export const ask = <C extends Call>(call: C, fields: Fields<C>): Promise<Result> =>
  send((id) => ({ request: toBinary(RequestSchema, requestOf(BigInt(id), call, fields)) }));

/** Starts the review of a game that was played in the cluster. */
export const review = (game: SavedGame): Promise<Result> => send((id) => ({ review: toBinary(SavedGameSchema, game), id }));

export function watch(stream: string, watcher: Watcher): () => void {
  const subscription = { stream, watcher, begun: false };
  subscriptions.add(subscription);
  catchUp(subscription);
  return () => subscriptions.delete(subscription);
}

function catchUp(subscription: Subscription): void {
  ask('watch', { stream: subscription.stream }).catch((why: Refusal) => {
    // Another tab has the device for now.
    if (why.code !== Code.UNAVAILABLE && subscriptions.delete(subscription)) subscription.watcher.ended?.(why);
  });
}

async function send(order: (id: number) => Order): Promise<Result> {
  if (!release.program) throw new Refusal(Code.NOT_FOUND, 'this node does not serve the program that plays on a device');
  await new Promise<void>((resolve) => when(() => known.value.profile && (worker ?? visible.value), resolve));
  if (pending.size >= maxPending) throw new Refusal(Code.BUSY, `${maxPending} requests await their replies`);
  if (!worker) start();
  const id = ++lastId;
  post(order(id));
  return new Promise((resolve, reject) => pending.set(id, { resolve, reject }));
}

const post = (order: Order) => worker?.postMessage({ ...order, skewMs: server().clock.now() - Date.now() } satisfies ToDevice);

function start(): void {
  const { player = '', nickname = '' } = known.peek().profile ?? {};
  worker = new Worker(trusted(release.worker));
  worker.onmessage = ({ data }: MessageEvent<FromDevice>) => hear(data);
  worker.onerror = () => hear({ stopped: 'failed' });
  post({ open: { player, nickname, program: release.program, stockfish: release.stockfish } });
  post({ paused: document.hidden });
  ask('watch', { stream: `player/${player}` }).catch(() => {});
  // These were left by an earlier worker.
  for (const subscription of subscriptions) if (subscription.begun) catchUp(subscription);
}

function stop(code: Code): void {
  worker?.terminate();
  worker = undefined;
  for (const request of pending.values()) request.reject(new Refusal(code, 'the device has stopped'));
  pending.clear();
}

function hear(message: FromDevice): void {
  if ('frame' in message) receive(fromBinary(FrameSchema, message.frame));
  else if ('levels' in message) remember('levels', JSON.stringify(message.levels));
  else if ('saving' in message) unsaved.value = !message.saving;
  else {
    broken.value ||= message.stopped === 'failed';
    stop(message.stopped === 'failed' ? Code.INTERNAL : Code.UNAVAILABLE);
  }
}

function receive({ body }: Frame): void {
  if (body.case === 'reply') {
    const { result } = body.value;
    const id = Number(body.value.id);
    if (result.case === 'error') pending.get(id)?.reject(new Refusal(result.value.code, result.value.message));
    else pending.get(id)?.resolve(result);
    pending.delete(id);
  }
  if (body.case !== 'update' && body.case !== 'notice') return;
  if (body.value.body.case === 'me') return own.set(body.value.body.value);
  for (const subscription of [...subscriptions].filter(({ stream }) => stream === body.value.stream)) {
    const { watcher } = subscription;
    subscription.begun ||= body.case === 'update' && body.value.snapshot;
    if (!subscription.begun) continue;
    if (body.case === 'update') watcher.update(body.value);
    else if (body.value.body.case !== 'ended') watcher.notice?.(body.value);
    else if (subscriptions.delete(subscription)) watcher.ended?.(new Refusal(body.value.body.value.code, body.value.body.value.message));
  }
}

/** Clocks stand still while the app is out of sight, so what is on the screen needs new times afterwards. */
function resume(): void {
  visible.value = !document.hidden;
  post({ paused: document.hidden });
  if (!document.hidden) subscriptions.forEach(catchUp);
}

document.addEventListener('visibilitychange', resume);
addEventListener('focus', () => worker ?? resume());

// A worker serves one owner, and a guest who signs up is another: from then on their play here earns nothing.
let owner: string | undefined;
effect(() => {
  const { player, nickname } = known.value.profile ?? {};
  const before = owner;
  owner = `${player} ${nickname}`;
  if (before === owner || !worker) return;
  stop(Code.UNAVAILABLE);
  queueMicrotask(resume);
});
