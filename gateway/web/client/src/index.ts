export { Client, requestOf, type Call, type Fields, type Options, type Status, type Watcher } from './client.js';
export { ServerClock } from './clock.js';
export type { Dial, Socket } from './link.js';
export { Refusal } from './refusal.js';
