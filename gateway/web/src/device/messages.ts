// What the page and its two workers say to each other.

export const databaseName = 'rookery';

export interface Opening {
  player: string;
  /** Empty for a guest. */
  nickname: string;
  /** The folder of the Go program. */
  program: string;
  /** Stockfish's script, or empty. */
  stockfish: string;
}

/** `request` is an encoded Request. `review` is a SavedGame of the server's, and is answered as a StartReview with that id. */
export type Order = { open: Opening } | { request: Uint8Array } | { review: Uint8Array; id: number } | { paused: boolean };

/** `skewMs` is how far the page's clock, which follows the server's, is ahead of the device's. */
export type ToDevice = Order & { skewMs: number };

export interface Level {
  xp: number;
  boards: string[];
}

/** A worker is `replaced` when another tab opens the device. */
export type FromDevice = { frame: Uint8Array } | { levels: Level[] } | { saving: boolean } | { stopped: 'replaced' | 'failed' };

/** The service worker tells every tab of its download on this channel. */
export const downloadChannel = 'rookery.download';

/** The share that has come, from 0 to 1, or why no more will. */
export type Download = { done: number } | { failed: 'storage' | 'network' };

/** Each tab that may be reloaded for a new release holds a share of this lock. */
export const idleLock = 'rookery.idle';
