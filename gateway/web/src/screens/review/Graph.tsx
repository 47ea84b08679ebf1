import type { Review } from '@protocol/review';
import { review as text } from '../../text/review';
import { marks, moveName, scoreName } from './describe';

interface GraphProps {
  review: Review;
  shown: number;
  onShow: (plies: number) => void;
}

/** White's chances through the game, with the errors marked. A slider lies over it, for pointer and keyboard alike. */
export function Graph({ review, shown, onShow }: GraphProps) {
  const { moves, evaluations } = review;
  const x = (plies: number) => (100 * plies) / moves.length;
  const y = (plies: number) => 100 - (evaluations[plies]?.chances ?? 50);
  const curve = evaluations.map((_, i) => `L${x(i)} ${y(i)}`).join('');
  const end = x(Math.max(evaluations.length - 1, 0));
  const now = evaluations[shown];
  return (
    <div class="review-graph">
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <path class="black" d={`M0 0${curve}L${end} 0z`} />
        <path class="white" d={`M0 100${curve}L${end} 100z`} />
        <path class="level" d="M0 50H100" />
        <path class="now" d={`M${x(shown)} 0V100`} />
      </svg>
      {moves.map(
        ({ judgement }, i) =>
          marks.has(judgement) && <i key={i} data-mark={marks.get(judgement)} data-ply={i + 1} style={{ left: `${x(i + 1)}%`, top: `${y(i + 1)}%` }} aria-hidden="true" />,
      )}
      <input
        type="range"
        min={0}
        max={moves.length}
        value={shown}
        aria-label={text.graph}
        aria-valuetext={[moveName(review, shown), now && scoreName(now)].filter(Boolean).join(', ')}
        onInput={(event) => onShow(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}
