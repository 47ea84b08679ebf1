// The worker that runs the project's Go actors (actors/internal/device), and stores what they save.
import type { FromDevice, Level, Opening, ToDevice } from '../messages';
import { Store, type Entry } from './store';

/** What the Go program finds as the global `platform`. */
interface Platform extends Opening {
  saved: Entry[];
  now(): number;
  save(entries: Entry[]): void;
  send(frame: Uint8Array): void;
  opened(device: Device): void;
}

/** What it gives back. */
interface Device {
  levels: Level[];
  serve(request: Uint8Array): void;
  review(id: number, game: Uint8Array): void;
  pause(paused: boolean): void;
}

/** From Go's own wasm_exec.js. */
declare const Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };

const tell = (message: FromDevice) => postMessage(message);

function stop(why: 'replaced' | 'failed'): void {
  tell({ stopped: why });
  close();
}

let skewMs = 0;
let device: Promise<Device> | undefined;
/** Saves and frames go out in order, so the page hears of nothing before it is stored. */
let output = Promise.resolve();
const inOrder = (step: () => void | Promise<void>) => void (output = output.then(step));

async function open(opening: Opening): Promise<Device> {
  const tabs = new BroadcastChannel('rookery.device');
  tabs.onmessage = () => inOrder(() => stop('replaced'));
  tabs.postMessage('opening');

  importScripts(`${opening.program}wasm_exec.js`);
  const go = new Go();
  const { instance } = await WebAssembly.instantiateStreaming(fetch(`${opening.program}rookery.wasm`), go.importObject);
  // With no storage, play goes on in memory.
  const store = await Store.open().catch(() => undefined);
  if (!store) tabs.close();
  const save = async (entries: Entry[]) => {
    const outcome = (await store?.save(entries)) ?? 'failed';
    if (outcome === 'replaced') stop(outcome);
    else tell({ saving: outcome === 'saved' });
  };
  return new Promise((opened) => {
    const platform: Platform = {
      ...opening,
      saved: store?.loaded ?? [],
      now: () => Date.now() + skewMs,
      save: (entries) => inOrder(() => save(entries)),
      send: (frame) => inOrder(() => tell({ frame })),
      opened(device) {
        tell({ levels: device.levels });
        opened(device);
      },
    };
    Object.assign(globalThis, { platform });
    // The program ends only by a fault, which it has logged.
    void go.run(instance).finally(() => stop('failed'));
  });
}

onmessage = async ({ data }: MessageEvent<ToDevice>) => {
  skewMs = data.skewMs;
  try {
    if ('open' in data) device = open(data.open);
    const running = await device;
    if ('request' in data) running?.serve(data.request);
    if ('review' in data) running?.review(data.id, data.review);
    if ('paused' in data) running?.pause(data.paused);
  } catch (error) {
    console.error(error);
    stop('failed');
  }
};
