// Tables and rooms as their streams tell them. No state is changed in place.
import type { Client } from './client.js';
import type { Notice, Update } from './gen/rookery/v1/protocol_pb.js';
import type { Table } from './gen/rookery/v1/table_pb.js';
import type { Room } from './gen/rookery/v1/turbo_pb.js';
import { withChanges } from './pieces.js';

/** How many results a room's snapshot has. */
const gamesKept = 20;

/** A table after one update of its stream. */
export function tableAfter(table: Table | undefined, { body }: Update | Notice): Table | undefined {
  if (body.case === 'table') return body.value;
  if (table && body.case === 'tableChanged') return { ...table, seats: body.value.seats, state: body.value.state };
  if (!table?.board || body.case !== 'moved' || !body.value.ply) return table;
  const { ply, changes, state } = body.value;
  return { ...table, state, plies: [...table.plies, ply], board: { ...table.board, pieces: withChanges(table.board.pieces, changes) } };
}

/** A room after one update of its stream. Between two rounds it has no `round`, and the `fen` of the one that closed. */
export function roomAfter(room: Room | undefined, { body }: Update | Notice): Room | undefined {
  if (body.case === 'room') return body.value;
  if (!room) return undefined;
  switch (body.case) {
    case 'roundOpened':
      return { ...room, round: body.value, fen: body.value.fen, startsInMs: 0 };
    case 'roundExtended':
      return { ...room, round: room.round && { ...room.round, closesInMs: body.value.closesInMs } };
    case 'roundClosed': {
      const last = body.value;
      const teams = room.teams.map((figures) => (figures.team === last.figures?.team ? last.figures : figures));
      const [moves, games] = last.game ? [[], [...room.games, last.game].slice(-gamesKept)] : [[...room.moves, last.move], room.games];
      return { ...room, round: undefined, last, teams, moves, games };
    }
    default:
      return room;
  }
}

/**
 * Yields the whole of a table as it changes, until the loop is left or the signal aborts. A slow
 * reader gets only the newest. It throws a Refusal if the stream ends or the client closes.
 */
export const followTable = (client: Client, id: string, signal?: AbortSignal): AsyncGenerator<Table, never> => follow(client, `table/${id}`, tableAfter, signal);

/** As `followTable`, for a Turbo Live room. */
export const followRoom = (client: Client, id: string, signal?: AbortSignal): AsyncGenerator<Room, never> => follow(client, `room/${id}`, roomAfter, signal);

export async function* follow<S>(
  client: Client,
  stream: string,
  after: (state: S | undefined, news: Update | Notice) => S | undefined,
  signal?: AbortSignal,
): AsyncGenerator<S, never> {
  let state: S | undefined;
  let failure: Error | undefined;
  let wake = () => {};
  const fold = (news: Update | Notice) => {
    state = after(state, news);
    wake();
  };
  const fail = (why: Error) => {
    failure = why;
    wake();
  };
  const aborted = () => wake();
  signal?.addEventListener('abort', aborted);
  const stop = client.watch(stream, { update: fold, notice: fold, ended: fail, closed: fail });
  try {
    for (let yielded: S | undefined; ; ) {
      signal?.throwIfAborted();
      if (state !== undefined && state !== yielded) yield (yielded = state);
      else if (failure) throw failure;
      else await new Promise<void>((resolve) => (wake = resolve));
    }
  } finally {
    signal?.removeEventListener('abort', aborted);
    stop();
  }
}
