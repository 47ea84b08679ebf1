// An attempt at one puzzle. The server judges; this keeps the moves so far, and plays out what it answers.
import { PuzzleHelp, PuzzleVerdict, type Puzzle } from '@protocol/puzzle';
import { useEffect, useRef, useState } from 'preact/hooks';
import { server } from '../../state/session';

/** Long enough to see one move before the next. */
const stepMs = 600;

export function useAttempt(first: Puzzle) {
  /** The last answer that was not a wrong move, and a wrong move since. */
  const [puzzle, setPuzzle] = useState(first);
  const [slip, setSlip] = useState<Puzzle>();
  /** The step on the board, and the one that it is moving on to. */
  const [[at, goal], setView] = useState([0, 1]);
  const [slipShown, setSlipShown] = useState(false);
  const [asking, setAsking] = useState(false);
  const busy = useRef(false);

  useEffect(() => {
    if (at >= goal && !slipShown) return;
    const timer = setTimeout(() => (slipShown ? setSlipShown(false) : setView([at + 1, goal])), stepMs);
    return () => clearTimeout(timer);
  }, [at, goal, slipShown]);

  async function ask(more: string[], help = PuzzleHelp.UNSPECIFIED): Promise<void> {
    if (busy.current) return;
    setAsking((busy.current = true));
    const played = puzzle.steps.flatMap(({ ply }) => (ply?.seat === puzzle.solver ? ply.action : []));
    const answer = await server()
      .ask('playPuzzle', { id: puzzle.id, moves: [...played, ...more], help }, 'puzzle')
      .finally(() => setAsking((busy.current = false)));
    const wrong = answer.verdict === PuzzleVerdict.WRONG;
    setSlip(wrong ? answer : undefined);
    setSlipShown(wrong);
    if (wrong) return;
    const last = answer.steps.length - 1;
    setPuzzle(answer);
    setView([Math.min(puzzle.steps.length, last), last]);
  }

  const step = slipShown ? slip?.steps.at(-1) : puzzle.steps[at];
  return {
    puzzle,
    slip,
    at,
    step,
    moves: asking ? [] : (step?.position?.legal ?? []),
    move: (action: string) => ask([action]),
    help: (help: PuzzleHelp) => ask([], help),
    show: (index: number) => setView([index, index]),
  };
}
