// Which requests the device answers, which the cluster, and which both.
import { create } from '@bufbuild/protobuf';
import { Code } from '@protocol/error';
import { SavedGameListSchema, type DataExport } from '@protocol/player';
import type { Call, Fields } from '@rookery/client';
import { server } from '../state/session';
import { otherwise, read } from './cluster';
import { checkFairPlay } from './fairplay';
import * as device from './link';
import type { Result } from './link';
import { own } from './player';
import { puzzleRoutes } from './puzzles';
import { reviewRoutes } from './reviews';
import { changeSettings } from './settings';
import { isOnDevice, offline, Offline } from './state';
import { playsHere, type Play } from './where';

export { watch } from './link';
export { sendSettings as reconnected } from './settings';

export type Routes = { [C in Call]?: (fields: Fields<C>) => Promise<Result> };

/** Both give the same answer. The device is the quicker, but is not started just for that. */
const either = <C extends Call>(call: C, fields: Fields<C>) =>
  device.isRunning() ? device.ask(call, fields) : read(call, fields).catch(otherwise(() => device.ask(call, fields)));

function begin<C extends Call>(play: Play, call: C, fields: Fields<C>): Promise<Result> {
  if (!playsHere(play)) return toCluster(call, fields);
  // Without this a browser that is short of space may erase the games.
  void navigator.storage?.persist?.().catch(() => {});
  return device.ask(call, fields);
}

function withholdAnalysis(data: DataExport): void {
  data.analysisWithheld = true;
  data.reviews = data.reviews.map((review) => ({ ...review, evaluations: [], accuracy: [] }));
}

const routes: Routes = {
  ...puzzleRoutes,
  ...reviewRoutes,
  changeSettings,
  replay: (fields) => either('replay', fields),
  listComputerRooms: (fields) => (playsHere('table') ? device.ask : read)('listComputerRooms', fields),
  playComputer: (fields) => begin('table', 'playComputer', fields),
  practiceTurbo: (fields) => begin('room', 'practiceTurbo', fields),
  createTable(fields) {
    const { code, seats = [] } = fields;
    const alone = !code && seats.length > 1 && seats.every(({ me, computer }) => me || computer);
    return alone ? begin('table', 'createTable', fields) : toCluster('createTable', fields);
  },
  /** The last page brings what the device keeps. */
  async exportData(fields) {
    const page = await read('exportData', fields);
    if (page.case !== 'dataExport' || page.value.next) return page;
    const kept = await device.ask('exportData', {});
    if (kept.case !== 'dataExport') return page;
    page.value.device = kept.value;
    if (kept.value.reviews.length > 0) await checkFairPlay().catch(otherwise(() => withholdAnalysis(kept.value), Code.PLAYING_LIVE));
    return page;
  },
  async listSavedGames(fields) {
    const lists = await Promise.all([
      read('listSavedGames', fields).catch(otherwise(() => undefined)),
      own.get().games > 0n ? device.ask('listSavedGames', fields) : undefined,
    ]);
    const games = lists.flatMap((list) => (list?.case === 'savedGameList' ? list.value.games : []));
    return { case: 'savedGameList', value: create(SavedGameListSchema, { games: games.sort((a, b) => Number(b.endedMs - a.endedMs)) }) };
  },
};

/** What is done in a game in play waits for the connection to come back. Nothing else does. */
function toCluster<C extends Call>(call: C, fields: Fields<C>): Promise<Result> {
  if (/^(get|list)/.test(call)) return read(call, fields);
  const { table, room } = fields as { table?: unknown; room?: unknown };
  const inPlay = [table, room].some((id) => id && typeof id === 'string');
  return offline.peek() && !inPlay ? Promise.reject(new Offline()) : server().askCluster(call, fields);
}

export function route<C extends Call>(call: C, fields: Fields<C>): Promise<Result> {
  const special: Routes[C] = routes[call];
  if (special) return special(fields);
  const { table, room, id } = fields as Record<string, unknown>;
  return [table, room, id].some(isOnDevice) ? device.ask(call, fields) : toCluster(call, fields);
}
