// Installs the service worker, and takes up a new release between games.
import { computed, effect, signal } from '@preact/signals';
import { engagements } from '../engagements/list';
import { path } from '../shell/address';
import { me, status } from '../state/session';
import { downloadChannel, idleLock, type Download } from './messages';
import { release } from './release';
import { trusted } from './scripts';
import { installed, when } from './state';

/** `insecure` is a page that is not served over HTTPS. */
export const download = signal<Download | { failed: 'insecure' }>({ done: 0 });
/** The worker of a newer release, which has been fetched and waits for a moment between games. */
export const waiting = signal<ServiceWorker | null>(null);

/** Any other screen may have a game or a half-filled form on it. */
const idle = computed(() => path.value === '/' && me.value !== undefined && !engagements.value.some(({ live, pressing }) => live || pressing));

/** A screen that holds something precious, such as a new recovery code, objects to being closed. */
const mayReload = () => idle.value && dispatchEvent(new Event('beforeunload', { cancelable: true }));

const askEveryMs = 2000;

let begun = false;

export function install(): void {
  if (begun) return;
  begun = true;
  if (!isSecureContext) download.value = { failed: 'insecure' };
  else if (!navigator.serviceWorker) download.value = { failed: 'storage' };
  else follow(navigator.serviceWorker);
}

function follow(workers: ServiceWorkerContainer): void {
  new BroadcastChannel(downloadChannel).onmessage = ({ data }: MessageEvent<Download>) => (download.value = data);
  offerWhileIdle();
  workers.oncontrollerchange = () => workers.controller && check(workers.controller);
  // A page that was reloaded past its caches has no controller, though all is kept.
  void workers.ready.then(({ active }) => active && check(active));
  // An upgraded node has dropped its sockets, so each connection is the time to look.
  effect(() => {
    if (status.value === 'online') register(workers).catch(noteFailure);
  });
}

function noteFailure(error: unknown): void {
  download.value = { failed: error instanceof DOMException ? 'storage' : 'network' };
}

async function register(workers: ServiceWorkerContainer): Promise<void> {
  const registration = await workers.register(trusted('/service-worker.js'));
  const look = () => void (waiting.value = registration.active && registration.waiting);
  const followInstalling = () => registration.installing?.addEventListener('statechange', look);
  registration.onupdatefound = followInstalling;
  followInstalling();
  registration.waiting?.addEventListener('statechange', look);
  look();
  if (!registration.installing) await registration.update();
}

/** The newer worker takes over once every tab has made this offer, and none has withdrawn it. */
function offerWhileIdle(): void {
  effect(() => {
    const worker = waiting.value;
    if (!worker || !mayReload()) return;
    let withdraw = () => {};
    const offer = new Promise<void>((resolve) => (withdraw = resolve));
    const ask = () => worker.postMessage('take over');
    void navigator.locks.request(idleLock, { mode: 'shared' }, () => (ask(), offer));
    // Nothing tells the worker when a tab that it counted as busy has gone.
    const asking = setInterval(ask, askEveryMs);
    return () => (clearInterval(asking), withdraw());
  });
}

/** Learns whether a service worker has this page's release. If it has another, that is the newer. */
function check(worker: ServiceWorker): void {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => {
    if (data === release.id) installed.value = true;
    else if (worker === navigator.serviceWorker.controller) when(mayReload, () => location.reload());
  };
  worker.postMessage('which release', [port2]);
}
