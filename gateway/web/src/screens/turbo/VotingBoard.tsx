import { Team } from '@protocol/turbo';
import type { Arrow } from '../../board/Arrows';
import { Board } from '../../board/Board';
import { fromFen } from '../../board/fen';
import { squaresOf } from '../../board/geometry';
import { useFocusMode } from '../../feedback/useFocusMode';
import { useNow } from '../../state/hooks';
import { events } from '../../text/events';
import { turbo as text } from '../../text/turbo';
import { Countdown } from '../../ui/Countdown';
import { lastVoted, mayVote, ownVote } from './ballot';
import type { Count, Live } from './follow';
import type { Followed, Visit } from './useRoom';
import { useTold } from './useTold';

/** How long the last round's arrows stay on a board that the player must vote on. */
const revealMs = 2000;

/** The leader comes last, to lie on top. Of two that end on one square, only the stronger is labelled. */
function arrowsOf({ candidates, votes }: Count): Arrow[] {
  const ends = candidates.map(({ move }) => squaresOf(move)[1]);
  return candidates
    .map((candidate, i) => ({
      action: candidate.move,
      weight: candidate.votes / votes,
      label: ends.indexOf(ends[i]) === i ? text.share(candidate.votes / votes) : undefined,
    }))
    .reverse();
}

export function VotingBoard({ onVote, ...followed }: Followed & { live: Live; onVote: Visit['vote'] }) {
  const { live, voter } = followed;
  const { room } = live;
  useTold(live);
  useFocusMode(!room.finished);
  const open = mayVote(room, voter) ? room.round : undefined;
  const own = open && ownVote(followed);
  const count = lastVoted(live);
  const fresh = useNow(open && !own ? 500 : 0) - (count?.at ?? 0) < revealMs;
  const revealed = count && room.moves.length > 0 && (!open || fresh) ? arrowsOf(count) : [];
  return (
    <div class={open ? 'stage voting' : 'stage'}>
      <Board
        tells={false}
        diagram={fromFen(room.fen)}
        turns={voter?.team === Team.BLACK ? 2 : 0}
        last={room.moves.at(-1)}
        moves={open?.legal}
        onMove={(move) => open && void onVote(open.round, move)}
        arrows={own ? [{ action: own, own: true }] : revealed}
      />
      {room.startsInMs > 0 && !room.finished && (
        <p class="curtain">
          <span class="kicker">{events.startsIn('')}</span>
          <Countdown to={live.startsAt} />
        </p>
      )}
    </div>
  );
}
