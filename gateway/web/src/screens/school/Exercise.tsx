import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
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
  const showing = !verdict && shown === wanted;
  const [from = '', to = ''] = squaresOf(wanted);

  const teacher = useRef<HTMLDivElement>(null);
  // On a phone the remark is below the board, and may be off the screen.
  useEffect(() => {
    if (solved || mistake) teacher.current?.scrollIntoView({ block: 'nearest' });
  }, [verdict]);
  const retry = () => {
    takeBack();
    teacher.current?.parentElement?.querySelector<HTMLElement>('.square[tabindex="0"]')?.focus();
  };
  const show = () => {
    retry();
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
        framed={step.framed && !solved ? [to] : []}
        arrows={showing ? [{ action: wanted }] : []}
      />
      <div ref={teacher} class="teacher stack">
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
          {showing && <p class="remark">{text.shown(from, to)}</p>}
          {(verdict === 'onward' || (!verdict && !showing && played.length > 0)) && <p class="remark">{text.onward}</p>}
        </div>
        <Await loaded={start}>
          {() => (
            <div class="row">
              {mistake && (
                <Button class="primary" onClick={retry}>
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
