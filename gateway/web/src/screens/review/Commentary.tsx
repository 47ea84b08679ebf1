// What the engine says of the position on the board.
import type { Review } from '@protocol/review';
import type { Ply } from '@protocol/rules';
import { Written } from '../../board/Written';
import { review as text } from '../../text/review';
import { Button } from '../../ui/controls';
import { engineName, fenAt, marks, moveName, numbers, scoreName } from './describe';
import type { Analysis } from './useAnalysis';

interface Props {
  review: Review;
  analysis: Analysis;
}

export function Commentary(props: Props) {
  return <div class="review-commentary">{props.analysis.line.length > 0 ? <OfLine {...props} /> : <OfGame {...props} />}</div>;
}

function OfGame({ review, analysis: { shown, evaluation, go } }: Props) {
  const judgement = review.moves[shown - 1]?.judgement;
  const better = judgement && marks.has(judgement) ? review.evaluations[shown - 1]?.line : undefined;
  return (
    <>
      <p class="spread" role="status">
        <span>
          <b>{moveName(review, shown)}</b> {Boolean(judgement) && <span class={better ? 'tag error' : 'tag'}>{text.judgements[judgement ?? 0]}</span>}
        </span>
        <b>{evaluation && scoreName(evaluation)}</b>
      </p>
      {better && <Line label={text.better} fen={fenAt(review, shown - 1)} plies={better} onShow={(depth) => go(shown - 1, better, depth)} />}
      {evaluation && <Line label={text.bestLine} fen={fenAt(review, shown)} plies={evaluation.line} onShow={(depth) => go(shown, evaluation.line, depth)} />}
      {!better && <p class="note">{text.explore.hint}</p>}
    </>
  );
}

function OfLine({ review, analysis: { shown, line, depth, fen, evaluation, refusal, go } }: Props) {
  const follow = (best: Ply[]) => (further: number) => go(shown, [...line.slice(0, depth), ...best], depth + further);
  return (
    <>
      <p class="spread" role="status">
        <b>{text.explore.title}</b>
        {evaluation ? <b title={engineName(evaluation.engine)}>{scoreName(evaluation)}</b> : !refusal && <small>{text.explore.thinking}</small>}
      </p>
      <Line fen={fenAt(review, shown)} plies={line} depth={depth} onShow={(depth) => go(shown, line, depth)} />
      {evaluation && <Line label={text.bestLine} fen={fen} plies={evaluation.line} onShow={follow(evaluation.line)} />}
      {refusal && (
        <p class="refusal" role="alert">
          {refusal}
        </p>
      )}
      <div class="actions">
        <Button disabled={depth === 0} onClick={() => go(shown, line.slice(0, depth - 1))}>
          {text.explore.undo}
        </Button>
        <Button onClick={() => go(shown)}>{text.explore.back}</Button>
      </div>
    </>
  );
}

interface LineProps {
  label?: string;
  /** Where it starts. */
  fen: string;
  plies: readonly Ply[];
  depth?: number;
  onShow: (depth: number) => void;
}

/** A variation, each move a way to its position. */
export function Line({ label, fen, plies, depth, onShow }: LineProps) {
  if (plies.length === 0) return null;
  const before = numbers(fen, plies);
  return (
    <p class="review-line" role="group" aria-label={label}>
      {label && <small>{label}</small>}
      {plies.map((ply, i) => (
        <button key={i} aria-current={i + 1 === depth ? 'step' : undefined} onClick={() => onShow(i + 1)}>
          {before[i]}
          <Written move={ply} army={ply.seat ? 'black' : 'white'} />
        </button>
      ))}
    </p>
  );
}
