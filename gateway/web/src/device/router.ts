// The page's client. It presents the cluster and the device as one server, so no screen knows where a game is played.
import { create } from '@bufbuild/protobuf';
import { effect, untracked } from '@preact/signals';
import { UpdateSchema, type Reply } from '@protocol/protocol';
import { WelcomeSchema } from '@protocol/session';
import { Client, type Call, type Fields, type Options, type Watcher } from '@rookery/client';
import { forgetPlayer, lastServed, me, served } from './player';
import { release } from './release';
import { isOnDevice, offline, ready, unreachable, when } from './state';

/** Longer than a failover takes. */
const patienceMs = 3000;
/** The first screen has the network to itself for this long. */
const installAfterMs = 2000;

/** The rest of the device's code is not part of the first screen. */
const routes = () => import('./routes');

export class Router extends Client {
  #cleanups: (() => void)[] = [];

  constructor(options: Options) {
    let welcomed = false;
    let timer: number | undefined = window.setTimeout(() => (unreachable.value = true), patienceMs);
    super({
      ...options,
      onStatus(status) {
        if (status === 'online' || status === 'closed') {
          clearTimeout(timer);
          timer = undefined;
          unreachable.value = false;
        } else {
          timer ??= window.setTimeout(() => (unreachable.value = true), patienceMs);
          if (status === 'reconnecting' && !(welcomed && navigator.onLine)) unreachable.value = true;
        }
        options.onStatus?.(status);
      },
      onWelcome(welcome) {
        welcomed = true;
        if (welcome.player !== lastServed.get().profile?.player) forgetPlayer();
        options.onWelcome?.(welcome);
        if (ready.peek()) void routes().then(({ reconnected }) => reconnected());
      },
    });
    served.value = undefined;
    if (!options.token) forgetPlayer();
    // With no node to say who the player is, they are who they last were.
    const welcomeBack = () => {
      const player = lastServed.get().profile?.player;
      if (player && !welcomed) options.onWelcome?.(create(WelcomeSchema, { player, token: options.token }));
    };
    this.#cleanups.push(when(() => offline.value, welcomeBack));
    setTimeout(() => void import('./install').then(({ install }) => install(), () => {}), installAfterMs);
  }

  /** Asks the cluster, whatever the request. */
  askCluster<C extends Call>(call: C, fields: Fields<C>): Promise<Reply['result']> {
    return super.request(call, fields);
  }

  protected override async request<C extends Call>(call: C, fields: Fields<C>): Promise<Reply['result']> {
    if (!ready.peek() && !Object.values(fields).some(isOnDevice)) return super.request(call, fields);
    return (await routes()).route(call, fields);
  }

  override watch(name: string, watcher: Watcher): () => void {
    const [kind, id] = name.split('/');
    if (kind === 'player' && release.program) return this.#watchPlayer(name, watcher);
    if (!isOnDevice(id)) return super.watch(name, watcher);
    const watching = routes().then(({ watch }) => watch(name, watcher));
    return () => void watching.then((stop) => stop());
  }

  override close(): void {
    for (const cleanup of this.#cleanups.splice(0)) cleanup();
    super.close();
  }

  #watchPlayer(stream: string, watcher: Watcher): () => void {
    const unwatch = super.watch(stream, {
      ...watcher,
      update({ body }) {
        if (body.case !== 'me') return;
        served.value = body.value;
        lastServed.set(body.value);
      },
    });
    const dispose = effect(() => {
      const { value } = me;
      const current = (served.value ?? offline.value) && stream === `player/${value.profile?.player}`;
      if (current) untracked(() => watcher.update(create(UpdateSchema, { stream, snapshot: true, timeMs: BigInt(Math.round(this.clock.now())), body: { case: 'me', value } })));
    });
    this.#cleanups.push(dispose);
    return () => {
      dispose();
      unwatch();
    };
  }
}
