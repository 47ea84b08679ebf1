// The service worker. It keeps one whole release, and serves that until a page lets the next take over.
import { downloadChannel, idleLock, type Download } from '../messages';

declare const self: ServiceWorkerGlobalScope;
/** The node writes this above the script, so the script changes whenever any file does. */
declare const release: { id: string; page: string; sizes: Record<string, number> };

const cacheName = `rookery-${release.id}`;
const fetchedAtOnce = 4;
/** A node's own addresses that are no screen, and have no extension to show it. */
const notScreens = /^\/(healthz|readyz|sign-in|api|game\/export)(\/|$)/;

const channel = new BroadcastChannel(downloadChannel);
const report = (download: Download) => channel.postMessage(download);

async function download(): Promise<void> {
  const cache = await caches.open(cacheName);
  const wanted = Object.entries(release.sizes);
  const total = wanted.reduce((sum, [, size]) => sum + size, 0);
  let arrived = 0;
  const count = (bytes: number) => {
    const before = Math.floor((100 * arrived) / total);
    arrived += bytes;
    if (Math.floor((100 * arrived) / total) > before) report({ done: arrived / total });
  };
  const keep = async (address: string, size: number) => {
    // What is named by its content need not come again, after a break or for a new release.
    const known = address.startsWith('/assets/') && (await caches.match(address, { ignoreVary: true }));
    if (known) return cache.put(address, known).then(() => count(size));
    const response = await fetch(address);
    if (!response.ok) throw new Error(`${address} answered ${response.status}`);
    const counted = response.clone().body?.pipeTo(new WritableStream<Uint8Array>({ write: (chunk) => count(chunk.length) }));
    await Promise.all([cache.put(address, response), counted]);
  };
  const work = async () => {
    for (let next; (next = wanted.shift()); ) await keep(...next);
  };
  try {
    await Promise.all(Array.from({ length: fetchedAtOnce }, work));
  } finally {
    wanted.length = 0;
  }
}

async function install(): Promise<void> {
  try {
    await download();
  } catch (error) {
    const storage = error instanceof DOMException && error.name !== 'NetworkError';
    // Half a release must not take the room that saved games need.
    if (storage) await caches.delete(cacheName).catch(() => {});
    report({ failed: storage ? 'storage' : 'network' });
    throw error;
  }
}

async function activate(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith('rookery-') && name !== cacheName);
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** A tab that has not said that it is idle, such as one that is still loading, may be in a game. */
async function takeOver(): Promise<void> {
  const tabs = await self.clients.matchAll({ type: 'window', includeUncontrolled: true });
  const { held = [] } = await navigator.locks.query();
  // They are counted, since Chromium gives a lock's holder another id than it gives the tab.
  const idle = new Set(held.filter(({ name }) => name === idleLock).map(({ clientId }) => clientId));
  if (idle.size >= tabs.length) void self.skipWaiting();
}

/** The page's headers name the nodes that it may connect to, and those change. */
async function refreshPage(): Promise<void> {
  const response = await fetch(release.page, { cache: 'reload' });
  if (response.ok) await (await caches.open(cacheName)).put(release.page, response);
  else await response.body?.cancel();
}

const kept = async (address: string, request: Request) => (await caches.match(address, { cacheName, ignoreVary: true })) ?? fetch(request);

self.oninstall = (event) => event.waitUntil(install());
self.onactivate = (event) => event.waitUntil(activate());

self.onmessage = (event) => {
  if (event.data === 'take over') event.waitUntil(takeOver());
  if (event.data === 'which release') event.ports[0]?.postMessage(release.id);
};

// On Android only a service worker can show the page's notifications. Each is tagged with the address of its screen.
self.onnotificationclick = (event) => {
  event.notification.close();
  const show = async () => {
    const [open] = await self.clients.matchAll({ type: 'window' });
    await (open ? open.focus() : self.clients.openWindow(event.notification.tag));
  };
  event.waitUntil(show());
};

self.onfetch = (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== 'GET' || origin !== location.origin) return;
  if (pathname in release.sizes) return event.respondWith(kept(pathname, request));
  if (request.mode !== 'navigate' || pathname.includes('.') || notScreens.test(pathname)) return;
  event.respondWith(kept(release.page, request));
  event.waitUntil(refreshPage().catch(() => {}));
};
