// Playing at a table, and voting in a room, by a function that chooses the moves.
import type { Client } from './client.js';
import { follow, followTable, roomAfter } from './follow.js';
import { Code } from './gen/rookery/v1/error_pb.js';
import type { Position } from './gen/rookery/v1/rules_pb.js';
import { OfferKind, Phase, type Table } from './gen/rookery/v1/table_pb.js';
import type { Room, RoundOpened, Voter } from './gen/rookery/v1/turbo_pb.js';
import { Refusal } from './refusal.js';

export interface Turn {
  position: Position;
  table: Table;
  /** It aborts when the answer is no longer wanted. */
  signal: AbortSignal;
}

export interface Ballot {
  round: RoundOpened;
  room: Room;
  /** It aborts when the round closes. */
  signal: AbortSignal;
}

/** Chooses the action of the seat on turn: one of `position.legal`, a trade or a claim. */
export type MoveFunction = (turn: Turn) => string | undefined | Promise<string | undefined>;
/** Chooses one of `round.legal`. */
export type VoteFunction = (ballot: Ballot) => string | undefined | Promise<string | undefined>;

/** The function that was to choose a move threw or chose none, or the server refused its move. `cause` says which. */
export class MoveError extends Error {
  constructor(cause: unknown) {
    super(`no move was made: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
    this.name = 'MoveError';
  }
}

/** The refusals of a move or a vote that play has passed by. The stream tells the rest. */
const overtaken = [Code.STALE, Code.NOT_YOUR_TURN, Code.FINISHED, Code.NOT_SEATED, Code.VOTE_LATE, Code.ELIMINATED];
/** After these the client has given up resending, but the move is still due. */
const passing = [Code.UNAVAILABLE, Code.BUSY, Code.RATE_LIMITED];
const pauseMs = 1000;

/** Chooses and sends one move at a time, while its owner reads the stream. */
class Thinker {
  readonly #failed = new AbortController();
  #current: { question: unknown; controller: AbortController } | undefined;

  /** It aborts with a MoveError. */
  get failed(): AbortSignal {
    return this.#failed.signal;
  }

  /** Does nothing if the question is the one in hand. */
  start(question: unknown, choose: (signal: AbortSignal) => ReturnType<MoveFunction>, send: (move: string) => Promise<void>): void {
    if (this.#current?.question === question) return;
    this.stop();
    this.#current = { question, controller: new AbortController() };
    const { signal } = this.#current.controller;
    const think = async () => {
      const move = await choose(signal);
      if (!move) throw new Error('the function returned none');
      while (!signal.aborted) {
        try {
          return await send(move);
        } catch (error) {
          if (error instanceof Refusal && overtaken.includes(error.code)) return;
          if (!(error instanceof Refusal && passing.includes(error.code))) throw error;
          await new Promise((resolve) => setTimeout(resolve, pauseMs));
        }
      }
    };
    think().catch((error: unknown) => signal.aborted || this.#failed.abort(new MoveError(error)));
  }

  stop(): void {
    this.#current?.controller.abort();
    this.#current = undefined;
  }
}

/**
 * Plays the caller's seats at a table, and returns the table once its game is over or cancelled. It
 * waits for a game that has not begun. It declines draws, and agrees when a teammate wants to forfeit.
 */
export async function play(client: Client, id: string, choose: MoveFunction): Promise<Table> {
  const thinker = new Thinker();
  let answered = 0;
  try {
    for await (const table of followTable(client, id, thinker.failed)) {
      const { phase, position, ply, offers = [] } = table.state ?? {};
      if (phase === Phase.FINISHED || phase === Phase.CANCELLED) return table;
      const mine = (seat: number) => table.seats[seat]?.player === client.player;
      for (const offer of offers) {
        if (offer.id <= answered || !offer.awaited.some(mine)) continue;
        answered = offer.id;
        // An offer that cannot be answered has lapsed, or will.
        client.call('answerOffer', { table: id, offer: offer.id, accept: offer.kind === OfferKind.FORFEIT }).catch(() => {});
      }
      if (phase !== Phase.PLAYING || !position || !mine(position.turn) || table.seats[position.turn]?.standIn) {
        thinker.stop();
        continue;
      }
      // Each ply, undo and snapshot makes a new board.
      thinker.start(
        table.board,
        (signal) => choose({ position, table, signal }),
        (action) => client.call('move', { table: id, ply, action }),
      );
    }
    throw new Error('unreachable');
  } finally {
    thinker.stop();
  }
}

/** Votes in each round of the caller's team, in a room that the caller has joined, and returns the room once play there is over. It never tops up. */
export async function vote(client: Client, id: string, choose: VoteFunction): Promise<Room> {
  const first = await client.ask('getVoter', { room: id }, 'voter');
  const thinker = new Thinker();
  const views = follow<{ room?: Room; voter: Voter }>(
    client,
    `room/${id}`,
    (view, news) => ({ room: roomAfter(view?.room, news), voter: news.body.case === 'voter' ? news.body.value : (view?.voter ?? first) }),
    thinker.failed,
  );
  try {
    for await (const { room, voter } of views) {
      if (room?.finished) return room;
      const round = room?.round;
      if (!round || round.engine || round.team !== voter.team) {
        thinker.stop();
        continue;
      }
      thinker.start(
        round.round,
        (signal) => choose({ round, room, signal }),
        (move) => client.call('vote', { room: id, round: round.round, revision: voter.revision + 1, move }),
      );
    }
    throw new Error('unreachable');
  } finally {
    thinker.stop();
  }
}
