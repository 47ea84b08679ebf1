// Where the analysis board stands: at a position of the game, or some way along a line that leaves it there.
import { Code } from '@protocol/error';
import type { Evaluation, Review } from '@protocol/review';
import type { Ply, Position } from '@protocol/rules';
import { useEffect, useRef, useState } from 'preact/hooks';
import { evaluationPasses } from '../../device/where';
import { useLoad } from '../../state/hooks';
import { server } from '../../state/session';
import { attempt, explain } from '../../state/toasts';
import { review as text } from '../../text/review';
import { useKept } from '../../ui/useKept';
import { fenAt } from './describe';

/** Stepping through a line asks the engine only about where the player stops. */
const settleMs = 300;

interface Place {
  /** The plies of the game that come first. */
  shown: number;
  /** What is being explored from there, if anything. */
  line: readonly Ply[];
  /** The plies of the line that are on the board. */
  depth: number;
}

export interface Analysis extends Place {
  fen: string;
  last?: string;
  /** What the rules say, once they have been asked. */
  position?: Position;
  evaluation?: Evaluation;
  /** Why there is no evaluation, as a sentence. */
  refusal?: string;
  go: (shown: number, line?: readonly Ply[], depth?: number) => void;
  play: (action: string) => void;
}

export function useAnalysis(review: Review): Analysis {
  const [place, setPlace] = useKept<Place>('place', { shown: 0, line: [], depth: 0 });
  const latest = useRef(place);
  latest.current = place;
  const { shown, line, depth } = place;
  const variant = review.summary?.game?.setup?.variant;
  const root = fenAt(review, shown);
  const actions = line.slice(0, depth).map(({ action }) => action);
  const replay = (actions: string[]) => server().ask('replay', { variant, fen: root, actions }, 'replayed');
  const rules = useLoad(() => replay(actions), [root, actions.join()]);
  const position = rules.value?.position;
  const engine = useEvaluation(variant, depth > 0 ? position?.fen : undefined);

  // The board keeps its last position until the rules give the next.
  const drawn = useRef({ fen: root, last: '' });
  if (depth === 0) drawn.current = { fen: root, last: review.moves[shown - 1]?.ply?.action ?? '' };
  else if (position) drawn.current = { fen: position.fen, last: actions.at(-1) ?? '' };

  const go = (shown: number, line: readonly Ply[] = [], depth = line.length) => setPlace({ shown, line, depth });
  const play = (action: string) => {
    if (depth === 0 && action === review.moves[shown]?.ply?.action) return go(shown + 1);
    void attempt(async () => {
      const { plies } = await replay([...actions, action]);
      if (latest.current === place) go(shown, plies);
    });
  };
  return { ...place, ...drawn.current, position, refusal: rules.error, ...(depth > 0 ? engine : { evaluation: review.evaluations[shown] }), go, play };
}

function useEvaluation(variant?: string, fen?: string): Pick<Analysis, 'evaluation' | 'refusal'> {
  const [answers, setAnswers] = useState<Record<string, { evaluation: Evaluation; final: boolean }>>({});
  const [refused, setRefused] = useState<{ fen: string; refusal: string }>();
  useEffect(() => {
    if (!fen || answers[fen]?.final) return;
    let wanted = true;
    const deepen = async () => {
      for (let left = evaluationPasses(); left > 0 && wanted; left--) {
        const evaluation = await server().ask('evaluate', { variant, fen }, 'evaluation');
        setAnswers((known) => ({ ...known, [fen]: { evaluation, final: left === 1 } }));
      }
    };
    const refuse = (error: unknown) => wanted && setRefused({ fen, refusal: explain(error, { [Code.LIMIT_REACHED]: text.refused.evaluations }) });
    const timer = setTimeout(() => void deepen().catch(refuse), settleMs);
    return () => {
      wanted = false;
      clearTimeout(timer);
      setRefused(undefined);
    };
  }, [fen]);
  return { evaluation: answers[fen ?? '']?.evaluation, ...(refused && refused.fen === fen && { refusal: refused.refusal }) };
}
