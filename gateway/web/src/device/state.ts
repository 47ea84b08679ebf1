// Whether play can go on without a server, and whether it has to.
import { computed, effect, signal } from '@preact/signals';
import { Code } from '@protocol/error';
import { Refusal } from '@rookery/client';
import { release } from './release';

/** The service worker has the whole of this release. */
export const installed = signal(Boolean(navigator.serviceWorker?.controller));
/** The Go program has failed in this browser, so the server does all. */
export const broken = signal(false);
export const ready = computed(() => installed.value && release.program !== '' && !broken.value);

/** No node has answered for longer than a failover takes. */
export const unreachable = signal(false);
export const offline = computed(() => ready.value && unreachable.value);

/** The browser has refused to store the device's games, which then last only as long as the page. */
export const unsaved = signal(false);

/** Whether the id of a table, a room or a table's review is one of the device's own. */
export const isOnDevice = (id: unknown): boolean => typeof id === 'string' && id.startsWith('device-');

/** The refusal of what only a server can do, while there is none. */
export class Offline extends Refusal {
  constructor() {
    super(Code.UNAVAILABLE, 'no node can be reached');
  }
}

/** Calls `then` once, when a condition on signals holds. The returned function calls that off. */
export function when(condition: () => unknown, then: () => void): () => void {
  return effect(function (this: { dispose(): void }) {
    if (!condition()) return;
    this.dispose();
    queueMicrotask(then);
  });
}
