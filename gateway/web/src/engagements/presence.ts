// Watches the tables and rooms that the player has a part in, whatever screen they are on. That keeps them present
// at a table, and is how a live turn is known.
import { effect, signal } from '@preact/signals';
import type { Me, PlayedGame } from '@protocol/player';
import type { Ply } from '@protocol/rules';
import type { TableState } from '@protocol/table';
import { RoomKind, type RoundOpened, type Voter } from '@protocol/turbo';
import { isOnDevice } from '../device/state';
import { variantOf } from '../games/variants';
import { path } from '../shell/address';
import type { Watcher } from '@rookery/client';
import { me, playerId, server } from '../state/session';

export interface TableNews {
  state?: TableState;
  /** When its times left were true. */
  asOf: number;
  /** The player has made a move there. */
  moved: boolean;
  /** Nobody made the table: it came of a queue, a seek or a tournament. */
  unhosted: boolean;
}

export interface RoomNews {
  begun?: boolean;
  voter?: Voter;
  /** When the round closes that awaits the player's vote. */
  voteBy?: number;
}

/** By stream. */
export const tableNews = signal<Record<string, TableNews | undefined>>({});
export const roomNews = signal<Record<string, RoomNews | undefined>>({});

/** A socket may watch 32 streams, and the screen needs some. */
const maxWatched = 20;

export const isLive = ({ setup }: PlayedGame): boolean => !setup?.time?.days;
export const hasOthers = ({ seats }: PlayedGame): boolean => seats.some(({ player }) => player && player !== playerId.value);

function tableWatcher(stream: string): Watcher {
  let holders: string[] = [];
  const own = ({ seat, proxy }: Ply) => !proxy && holders[seat] === playerId.peek();
  return {
    update({ body, timeMs }) {
      if (body.case !== 'table' && body.case !== 'moved' && body.case !== 'tableChanged') return;
      let { moved = false, unhosted = false } = tableNews.peek()[stream] ?? {};
      if (body.case === 'table') {
        holders = body.value.seats.map(({ player }) => player);
        [moved, unhosted] = [body.value.plies.some(own), !body.value.host];
      }
      if (body.case === 'moved' && body.value.ply) moved ||= own(body.value.ply);
      tableNews.value = { ...tableNews.peek(), [stream]: { state: body.value.state, asOf: Number(timeMs), moved, unhosted } };
    },
  };
}

function roomWatcher(stream: string): Watcher {
  const note = (news: RoomNews) => (roomNews.value = { ...roomNews.peek(), [stream]: { ...roomNews.peek()[stream], ...news } });
  let open: RoundOpened | undefined;
  // Only the room knows whether a voter is still in. One who is looking at it needs no telling, so a crowd does not ask.
  const askVoter = async (round: RoundOpened, closesAt: number) => {
    const team = roomNews.peek()[stream]?.voter?.team ?? round.team;
    if (team !== round.team || (path.peek() === `/${stream}` && !document.hidden)) return;
    const voter = await server().ask('getVoter', { room: stream.slice('room/'.length) }, 'voter').catch(() => undefined);
    if (voter && open === round) note({ voter, voteBy: voter.team === round.team && !voter.out && voter.round < round.round ? closesAt : undefined });
  };
  return {
    update({ body, timeMs }) {
      if (body.case === 'roundExtended') return;
      open = body.case === 'roundOpened' ? body.value : body.case === 'room' ? body.value.round : undefined;
      note({ voteBy: undefined, ...(open && { begun: true }) });
      if (open) void askVoter(open, Number(timeMs) + open.closesInMs);
    },
    notice: ({ body }) => body.case === 'voter' && note({ voter: body.value }),
  };
}

/** The streams to watch, those first where absence costs the most. */
function streamsOf(player?: Me): string[] {
  // A game on the device needs no presence, and waits until it is opened.
  const games = (player?.running ?? []).filter((game) => isLive(game) && !isOnDevice(game.table)).reverse();
  const engaged = (player?.engagements ?? []).filter(({ kind }) => (kind.case === 'room' ? kind.value.kind !== RoomKind.MARATHON : kind.case === 'waiting')).reverse();
  // Chesstalt against computers waits for a player who is not watching.
  const alone = games.filter((game) => !hasOthers(game) && variantOf(game.setup?.variant).family !== 'chesstalt');
  const streamOf = ({ table }: PlayedGame) => `table/${table}`;
  return [...new Set([...games.filter(hasOthers).map(streamOf), ...engaged.map(({ stream }) => stream), ...alone.map(streamOf)])].slice(0, maxWatched);
}

const without = <T>(news: Record<string, T>, stream: string) => Object.fromEntries(Object.entries(news).filter(([name]) => name !== stream));

export function stayPresent(): void {
  const stops = new Map<string, () => void>();
  effect(() => {
    const wanted = streamsOf(me.value);
    for (const [stream, stop] of stops) {
      if (wanted.includes(stream)) continue;
      stop();
      stops.delete(stream);
      tableNews.value = without(tableNews.peek(), stream);
      roomNews.value = without(roomNews.peek(), stream);
    }
    for (const stream of wanted) {
      if (!stops.has(stream)) stops.set(stream, server().watch(stream, (stream.startsWith('room/') ? roomWatcher : tableWatcher)(stream)));
    }
  });
}
