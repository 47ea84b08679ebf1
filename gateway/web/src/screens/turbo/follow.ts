// A room as its stream tells it, and a voter's figures as each round changes them.
import type { Update } from '@protocol/protocol';
import { Team, type Room, type RoundClosed, type Turnout, type Voter } from '@protocol/turbo';
import { roomAfter } from '@rookery/client';

export const fullAgreement = 10_000;
export const movesToBeChecked = 10;
const roundsKept = 8;

/** A round that has closed, with when it did and, if it was seen, the position that it was voted on. */
export type Count = RoundClosed & { at: number; fen?: string };

/** Times are on the server's clock. */
export interface Live {
  room: Room;
  startsAt: number;
  endsAt: number;
  closesAt: number;
  /** The votes so far in the open round. */
  votes: number;
  /** The last few rounds, the oldest first. */
  counts: Count[];
}

export function followRoom(live: Live | undefined, update: Update): Live | undefined {
  const { body } = update;
  const at = Number(update.timeMs);
  const room = roomAfter(live?.room, update);
  if (room && body.case === 'room') {
    const startsAt = at + room.startsInMs;
    const counts = room.last ? [live?.counts.find(({ round }) => round === room.last?.round) ?? { ...room.last, at: 0 }] : [];
    return { room, startsAt, endsAt: startsAt + room.leftMs, closesAt: at + (room.round?.closesInMs ?? 0), votes: 0, counts };
  }
  if (!live || !room) return undefined;
  switch (body.case) {
    case 'roundOpened':
      return { ...live, room, closesAt: at + body.value.closesInMs, votes: 0 };
    case 'roundExtended':
      return { ...live, closesAt: at + body.value.closesInMs };
    case 'roundClosed':
      return { ...live, room, counts: [...live.counts, { ...body.value, at, fen: room.fen }].slice(-roundsKept) };
    default:
      return live;
  }
}

export function withTurnout(live: Live, { round, votes, whitePlayers, blackPlayers }: Turnout): Live {
  const { room } = live;
  // Whoever has joined since the last figures is still in.
  const teams = room.teams.map((figures) => {
    const players = figures.team === Team.WHITE ? whitePlayers : blackPlayers;
    return { ...figures, players, stillIn: Math.max(figures.stillIn + players - figures.players, 0) };
  });
  return { ...live, room: { ...room, whitePlayers, blackPlayers, teams }, votes: round === room.round?.round ? votes : live.votes };
}

export const agreementOf = ({ agreed, counted }: Voter): number => Math.floor(agreed / Math.max(counted, 1));

/** What a round did to a voter. The room tells nobody of their own cut, so each client works it out. */
export function followVoter(voter: Voter, closed: RoundClosed): Voter {
  if (closed.round <= voter.through) return voter;
  const next = { ...voter, through: closed.round };
  if (closed.team !== voter.team || voter.out) return next;
  const voted = voter.round === closed.round;
  if (closed.counts && (voted || (closed.absenceCounts && closed.round >= voter.fromRound))) {
    next.counted++;
    if (voted && voter.move === closed.move) next.agreed += fullAgreement;
  }
  if (closed.checked) {
    next.out = !voter.skipsCheck && next.counted >= movesToBeChecked && agreementOf(next) < (closed.figures?.line ?? 0);
    next.skipsCheck = false;
  }
  return next;
}
