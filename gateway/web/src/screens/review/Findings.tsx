// What a review has found in the game as a whole.
import type { Review } from '@protocol/review';
import { ArmyMark } from '../../board/Piece';
import { common } from '../../text/common';
import { review as text } from '../../text/review';
import { Section } from '../../ui/Page';
import { Line } from './Commentary';
import { engineName, fenAt, marks, moveName } from './describe';
import type { Analysis } from './useAnalysis';

export function Progress({ done, plies }: { done: number; plies: number }) {
  const words = text.progress(done, plies + 1);
  return (
    <div>
      <progress aria-label={words} value={done} max={plies + 1} />
      <p class="note">{words}</p>
    </div>
  );
}

export function Accuracy({ review: { accuracy, moves, evaluations }, names }: { review: Review; names: string[] }) {
  const engines = [...new Set(evaluations.map(({ engine }) => engine))].filter(Boolean);
  return (
    <div>
      <table class="review-accuracy">
        <thead>
          <tr>
            <th>{text.player}</th>
            {[...marks].map(([judgement, mark]) => (
              <th key={mark} class="number" title={text.judgements[judgement]}>
                <span aria-hidden="true">{mark}</span>
                <span class="unseen">{text.judgements[judgement]}</span>
              </th>
            ))}
            <th class="number">{text.accuracy}</th>
          </tr>
        </thead>
        <tbody>
          {accuracy.map((points, seat) => (
            <tr key={seat}>
              <th scope="row">
                <span class="player">
                  <ArmyMark army={seat ? 'black' : 'white'} />
                  <bdi>{names[seat]}</bdi>
                </span>
              </th>
              {[...marks.keys()].map((error) => (
                <td key={error} class="number">
                  {moves.filter(({ ply, judgement }) => ply?.seat === seat && judgement === error).length}
                </td>
              ))}
              <td class="number figure">{text.percent(Math.round(points))}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="note">{text.engine(common.list(engines.map(engineName)))}</p>
    </div>
  );
}

export function KeyMoments({ review, go }: { review: Review; go: Analysis['go'] }) {
  return (
    <Section title={text.moments.title}>
      {review.keyMoments.length === 0 && <p class="empty">{text.moments.none}</p>}
      <ul class="review-moments">
        {review.keyMoments.map((i) => {
          const { judgement = 0, loss = 0 } = review.moves[i] ?? {};
          const better = review.evaluations[i]?.line ?? [];
          return (
            <li key={i} class="card">
              <p class="row">
                <button class="button small" onClick={() => go(i + 1)}>
                  {moveName(review, i + 1)}
                </button>
                <span class="tag error">{text.judgements[judgement]}</span>
                <small>{text.moments.cost(text.percent(Math.round(loss)))}</small>
              </p>
              <Line label={text.better} fen={fenAt(review, i)} plies={better} onShow={(depth) => go(i, better, depth)} />
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
