// The names in a PGN are somebody's text, and may be nicknames. So the server stores none, and this device keeps them.
import type { ReviewSummary } from '@protocol/review';
import { seatName } from '../../games/describe';
import { recall, remember } from '../../state/device';
import { playerId } from '../../state/session';
import { board } from '../../text/board';

interface Entry {
  player: string;
  id: string;
  names: string[];
  expiresMs: number;
}

const key = 'review-names';
/** As many as the server keeps reviews. */
const kept = 20;

function entries(): Entry[] {
  try {
    return (JSON.parse(recall(key)) as Entry[]).filter(({ player, expiresMs }) => player === playerId.peek() && expiresMs > Date.now());
  } catch {
    return [];
  }
}

export function keepNames({ id, expiresMs }: ReviewSummary, names: string[]): void {
  const entry = { player: playerId.peek(), id, names, expiresMs: Number(expiresMs) };
  remember(key, JSON.stringify([...entries().filter((other) => other.id !== id), entry].slice(-kept)));
}

export const orColours = ([white, black]: string[] = []): [string, string] => [white || board.armies.white, black || board.armies.black];

/** White's and Black's. */
export function namesOf({ id, game }: ReviewSummary): [string, string] {
  return orColours(game?.table ? game.seats.map(seatName) : entries().find((entry) => entry.id === id)?.names);
}
