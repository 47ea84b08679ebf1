export { runBot, type Bot } from './bot.js';
export { Client, requestOf, type Call, type Fields, type Options, type Status, type Watcher } from './client.js';
export { ServerClock } from './clock.js';
export { followRoom, followTable, roomAfter, tableAfter } from './follow.js';
export type { Dial, Socket } from './link.js';
export { withChanges } from './pieces.js';
export { MoveError, play, vote, type Ballot, type MoveFunction, type Turn, type VoteFunction } from './play.js';
export { Refusal } from './refusal.js';
