import { Team, type Voter } from '@protocol/turbo';
import { Written } from '../../board/Written';
import { turbo } from '../../text/turbo';
import { lastVoted } from './ballot';
import type { Live } from './follow';
import { voteOf } from './notation';

const text = turbo.count;

/** The leading candidates of the last round, as bars. */
export function LastCount({ live, voter }: { live: Live; voter?: Voter }) {
  const count = lastVoted(live);
  if (!count) return null;
  const own = voter?.round === count.round ? voter.move : undefined;
  return (
    <section class="tally">
      <h2 class="kicker">{text.title(turbo.teams[count.team])}</h2>
      <ol key={count.round}>
        {count.candidates.map(({ move, votes }) => (
          <li key={move} class={move === count.move ? 'played' : undefined}>
            <span>
              <Written move={voteOf(move, count.fen)} army={count.team === Team.BLACK ? 'black' : 'white'} /> {move === own && <span class="tag">{text.yours}</span>}
            </span>
            <span>
              <i style={{ width: `${(votes / count.votes) * 100}%` }} />
            </span>
            <span class="number">{turbo.share(votes / count.votes)}</span>
          </li>
        ))}
      </ol>
      <p class="note">{[!count.counts && text.forced, count.cut > 0 && text.cut(count.cut)].filter(Boolean).join(' ')}</p>
    </section>
  );
}
