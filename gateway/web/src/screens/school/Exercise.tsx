import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { Board } from '../../board/Board';
import { fromFen } from '../../board/fen';
import { squaresOf } from '../../board/geometry';
import { common } from '../../text/common';
import { school as text } from '../../text/school';
import { Button } from '../../ui/controls';
import { Await } from '../../ui/Page';
import type { Step } from './lessons';
import { useStep } from './useStep';

interface ExerciseProps {
  step: Step;
  onSolved: () => void;
  /** The way on, shown once it is solved. */
  children: ComponentChildren;
}

/** A step's board and, beside it, the task and what the teacher makes of each move. */
export function Exercise({ step, onSolved, children }: ExerciseProps) {
  const { start, game, played, verdict, moves, move, takeBack } = useStep(step, onSolved);
  const [shown, setShown] = useState<string>();
  const words = text.steps[step.id];
  const wanted = step.line[played.length] ?? '';
  const solved = verdict === 'solved';
  const mistake = verdict === 'solved' || verdict === 'onward' ? undefined : verdict;
  const show = () => {
    takeBack();
    setShown(wanted);
  };
  return (
    <>
      <p class="task">{words.task}</p>
      <Board
        diagram={game?.board ?? fromFen('')}
        turns={start.value?.position?.turn ? 2 : 0}
        moves={moves}
        onMove={move}
        onTap={mistake && takeBack}
        last={game?.plies.at(-1)?.action}
        checked={game?.position?.checked}
        framed={step.framed && !solved ? squaresOf(wanted).slice(1) : []}
        arrows={shown === wanted && !verdict ? [{ action: wanted }] : []}
      />
      <div class="teacher stack">
        <div role="status">
          {solved && (
            <p class="remark right">
              <b>{game?.result?.reason === 'checkmate' ? text.mate : text.right}</b> {words.done}
            </p>
          )}
          {mistake && (
            <p class="remark mistaken">
              <b>{text.mistakes[mistake]}</b> {played.length > 0 ? text.finishIt : words.hint}
            </p>
          )}
          {!verdict && shown === wanted && <p class="remark">{text.shown(squaresOf(wanted)[0] ?? '', squaresOf(wanted)[1] ?? '')}</p>}
          {(verdict === 'onward' || (!verdict && shown !== wanted && played.length > 0)) && <p class="remark">{text.onward}</p>}
        </div>
        <Await loaded={start}>
          {() => (
            <div class="row">
              {mistake && (
                <Button class="primary" onClick={takeBack}>
                  {common.tryAgain}
                </Button>
              )}
              {solved ? children : <Button onClick={show} disabled={verdict === 'onward'}>{text.showMe}</Button>}
            </div>
          )}
        </Await>
      </div>
    </>
  );
}
