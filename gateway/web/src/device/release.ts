// What the node has written into the page about its release.
const meta = (name: string) => document.querySelector<HTMLMetaElement>(`meta[name=${name}]`);

export const release = {
  id: meta('release')?.content ?? '',
  worker: meta('device-worker')?.content ?? '',
  /** The folder of the Go program. Empty if the node was built without it. */
  program: meta('release')?.dataset.device ?? '',
  /** Stockfish's script. Empty if the node serves none. */
  stockfish: meta('release')?.dataset.stockfish ?? '',
};

export const stockfishName = 'Stockfish 19';
