// Whether an event that the player is about to enter may need them while something else does.
import type { TournamentTerms } from '@protocol/tournament';
import { RoomKind } from '@protocol/turbo';
import { server } from '../state/session';
import { engagements as text } from '../text/engagements';
import { engagements, type Engagement } from './list';
import { hasOthers } from './presence';

/** From and to, on the server's clock. */
type Span = [number, number];

/** The length of a game that its clock is reckoned for. */
const moves = 40;
/** How long a queue may take to fill. */
const queueMs = 30 * 60_000;

const gameMs = ({ baseMs = 0, incrementMs = 0 } = {}) => 2 * (baseMs + moves * incrementMs);

/** A queue has no start. */
export function tournamentSpan(terms: TournamentTerms | undefined, startsMs: bigint): Span {
  const { setup, lengthMs = 0, rounds = 0, size = 1, breakMs = 0 } = terms ?? {};
  const length = lengthMs || (rounds || Math.log2(size)) * (gameMs(setup?.time) + breakMs);
  const now = server().clock.now();
  return startsMs ? [Number(startsMs), Math.max(Number(startsMs) + length, now)] : [now, now + queueMs + length];
}

function spanOf(other: Engagement): Span | undefined {
  const now = server().clock.now();
  if (other.kind === 'tournament' && other.entered) return tournamentSpan(other.event.terms, other.event.startsMs);
  if (other.kind === 'room' && other.room.joined && other.room.kind !== RoomKind.MARATHON) return [Number(other.room.startsMs), Number(other.room.endsMs)];
  return other.kind === 'game' && other.live && hasOthers(other.game) ? [now, now + gameMs(other.game.setup?.time)] : undefined;
}

/** The warning to give before an entry, if any. */
export function clashWarning([from, to]: Span): string | undefined {
  const overlaps = (other?: Span) => other && other[0] <= to && from <= other[1];
  return engagements.value.some((other) => overlaps(spanOf(other))) ? text.clash : undefined;
}
