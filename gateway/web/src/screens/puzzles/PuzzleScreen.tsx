import { Code } from '@protocol/error';
import { PuzzleHelp, PuzzleVerdict, type Puzzle, type PuzzleStep } from '@protocol/puzzle';
import { useEffect, useRef } from 'preact/hooks';
import { Board } from '../../board/Board';
import { Written, written } from '../../board/Written';
import { useFocusMode } from '../../feedback/useFocusMode';
import type { ScreenProps } from '../../shell/routes';
import { useLoad } from '../../state/hooks';
import { server } from '../../state/session';
import { attempt } from '../../state/toasts';
import { puzzles as text } from '../../text/puzzles';
import { Button } from '../../ui/controls';
import { Await, Page, useTitle } from '../../ui/Page';
import { draws, drawPuzzle, drawWording, names } from './choice';
import { useAttempt } from './useAttempt';

export default function PuzzleScreen({ params: { id = '' } }: ScreenProps) {
  const loaded = useLoad(() => server().ask('playPuzzle', { id }, 'puzzle'), [id, draws.value], { wording: { [Code.NOT_FOUND]: text.missing } });
  useTitle(text.title);
  if (loaded.value) return <Solving first={loaded.value} />;
  return (
    <Page title={text.title}>
      <Await loaded={loaded}>{() => null}</Await>
    </Page>
  );
}

const named = (step?: PuzzleStep) => (step?.ply ? written(step.ply) : '');

/** What is said of the attempt, and how it looks. */
function remark({ verdict, steps, hint }: Puzzle, slip?: Puzzle): [words: string, look?: string] {
  if (slip) return [text.wrong(named(slip.steps.at(-1))), 'mistaken'];
  if (verdict === PuzzleVerdict.SOLVED) return [steps.at(-1)?.ply?.san.endsWith('#') ? text.mate : text.done, 'right'];
  if (verdict === PuzzleVerdict.SHOWN) return [text.shown(steps.slice(2).map(named).join(' '))];
  if (hint) return [text.hinted(hint)];
  return [(steps.length > 2 ? text.onward : text.opening)(named(steps.at(-1)))];
}

function Solving({ first }: { first: Puzzle }) {
  const { puzzle, slip, at, step, moves, move, help, show } = useAttempt(first);
  const open = puzzle.verdict === PuzzleVerdict.OPEN;
  useFocusMode(true);
  const [words, look = ''] = remark(puzzle, slip);
  const { solved = 0, streak = 0 } = (slip ?? puzzle).progress ?? {};
  const facts = [names.difficulty[puzzle.difficulty], (puzzle.estimated ? text.estimate : text.rating)(puzzle.rating)];

  // The button that led here is gone, so a keyboard starts again from the top, and ends at the way on.
  const heading = useRef<HTMLHeadingElement>(null);
  const actions = useRef<HTMLDivElement>(null);
  useEffect(() => (open ? heading.current : actions.current?.querySelector('button'))?.focus({ preventScroll: true }), [open]);

  return (
    <div class="puzzle">
      <div class="headline">
        <a class="kicker" href="/puzzles">
          ← {text.title}
        </a>
        <h1 ref={heading} tabIndex={-1}>
          {puzzle.solver ? text.blackToMove : text.whiteToMove}
        </h1>
      </div>
      {step?.board && (
        <Board
          diagram={step.board}
          turns={puzzle.solver * 2}
          moves={moves}
          onMove={(action) => void attempt(() => move(action))}
          last={step.ply?.action}
          checked={step.position?.checked}
          framed={puzzle.hint ? [puzzle.hint] : []}
        />
      )}
      <div class="stack">
        <p role="status" class={`remark ${look}`}>
          {words}
        </p>
        <div ref={actions} class="actions">
          {open && <Button onClick={() => help(PuzzleHelp.HINT)}>{text.hint}</Button>}
          {open && <Button onClick={() => help(PuzzleHelp.SOLUTION)}>{text.solution}</Button>}
          <Button class={open ? '' : 'primary'} onClick={drawPuzzle} wording={drawWording}>
            {open ? text.skip : text.next}
          </Button>
        </div>
        {!open && (
          <div class="row" role="group" aria-label={text.line}>
            {puzzle.steps.slice(1).map(({ ply }, i) => (
              <Button key={i} class="small move" pressed={at === i + 1} onClick={() => show(i + 1)}>
                {i && ply ? <Written move={ply} army={ply.seat ? 'black' : 'white'} /> : text.beginning}
              </Button>
            ))}
          </div>
        )}
        <p class="row">
          {facts.filter(Boolean).join(' · ')}
          {!open && puzzle.themes.map((theme) => names.theme[theme] && <span key={theme} class="tag">{names.theme[theme]}</span>)}
        </p>
        <p class="note">{text.tally(solved, streak)}</p>
      </div>
    </div>
  );
}
