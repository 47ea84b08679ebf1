// One review: the analysis board, with the findings beside and below it.
import type { Review, ReviewSummary } from '@protocol/review';
import { useRef } from 'preact/hooks';
import { Board } from '../../board/Board';
import { fromFen } from '../../board/fen';
import { variantOf } from '../../games/variants';
import type { ScreenProps } from '../../shell/routes';
import { playerId } from '../../state/session';
import { clipping, review as text } from '../../text/review';
import { table } from '../../text/table';
import { Button } from '../../ui/controls';
import { Await, Page, useTitle } from '../../ui/Page';
import { useKept } from '../../ui/useKept';
import { MoveList } from '../table/MoveList';
import { Commentary } from './Commentary';
import { datePlayed, marks } from './describe';
import { Accuracy, KeyMoments, Progress } from './Findings';
import { Graph } from './Graph';
import { namesOf } from './names';
import { useReview } from './requests';
import { useAnalysis, type Analysis } from './useAnalysis';

export default function ReviewScreen({ params: { id = '' } }: ScreenProps) {
  const loaded = useReview(id);
  if (loaded.value?.summary) return <Reviewing review={loaded.value} summary={loaded.value.summary} />;
  return (
    <Page title={text.title} narrow>
      <Await loaded={loaded}>{() => null}</Await>
    </Page>
  );
}

function Reviewing({ review, summary }: { review: Review; summary: ReviewSummary }) {
  const analysis = useAnalysis(review);
  const { shown, line, depth, position, go } = analysis;
  const [flipped, setFlipped] = useKept('flipped', summary.game?.seats.findIndex(({ player }) => player === playerId.value) === 1);
  const stage = useRef<HTMLDivElement>(null);
  const names = namesOf(summary);
  const title = text.versus(...names);
  useTitle(title);
  const bringUp: Analysis['go'] = (...place) => {
    go(...place);
    stage.current?.scrollIntoView({ block: 'nearest' });
  };
  return (
    <div class="review">
      <div class="headline">
        <a class="kicker" href="/review">
          ← {text.title}
        </a>
        <h1>
          <bdi>{title}</bdi>
        </h1>
        <small>{datePlayed(summary)}</small>
        {review.complete ? <Accuracy review={review} names={names} /> : <Progress done={review.evaluations.length} plies={review.moves.length} />}
      </div>
      <div ref={stage} class="review-stage">
        <Board
          diagram={fromFen(analysis.fen)}
          turns={flipped ? 2 : 0}
          last={analysis.last}
          checked={position?.checked}
          moves={position?.legal}
          onMove={analysis.play}
          arrows={advice(review, analysis)}
        />
        <Graph review={review} shown={shown} onShow={(plies) => go(plies)} />
      </div>
      <div class="review-notes">
        <Commentary review={review} analysis={analysis} />
        <MoveList
          plies={review.moves.flatMap(({ ply }) => ply ?? [])}
          variant={variantOf(summary.game?.setup?.variant)}
          fen={review.fen}
          marks={review.moves.map(({ judgement }) => marks.get(judgement))}
          shown={shown}
          onShow={(plies) => go(plies)}
          steps={line.length > 0 ? { at: depth, end: line.length, onStep: (to) => go(shown, line, to) } : undefined}
        />
        <div class="actions">
          <Button onClick={() => setFlipped(!flipped)}>{table.flip}</Button>
          <a class="button" href={`/clipping/${summary.id}`}>
            {clipping.open}
          </a>
        </div>
      </div>
      {review.complete && <KeyMoments review={review} go={bringUp} />}
    </div>
  );
}

/** After an error, the move that was better. Off the game's path, the best move. */
function advice({ moves, evaluations }: Review, { shown, depth, evaluation }: Analysis) {
  const erred = marks.has(moves[shown - 1]?.judgement ?? 0);
  const line = depth > 0 ? evaluation?.line : erred ? evaluations[shown - 1]?.line : undefined;
  return line?.slice(0, 1).map(({ action }) => ({ action, own: depth === 0 }));
}
