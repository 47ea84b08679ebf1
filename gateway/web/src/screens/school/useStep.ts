// One step of a lesson, as it is played.
import type { Replayed } from '@protocol/rules';
import { useEffect, useState } from 'preact/hooks';
import { useLoad } from '../../state/hooks';
import { server } from '../../state/session';
import { attempt } from '../../state/toasts';
import { judge, replayOf, type Verdict } from './judge';
import type { Step } from './lessons';

/** Long enough to see one's own move before it is answered. */
const replyMs = 450;

/** A position in which the pupil is to move. */
interface Turn {
  played: string[];
  game: Replayed;
}

/** The pupil's move, and the turn that follows if it is answered. */
interface Try {
  game: Replayed;
  verdict: Verdict;
  next?: Turn;
}

export function useStep(step: Step, onSolved: () => void) {
  const ask = (played: string[]) => server().ask('replay', replayOf(step, played), 'replayed');
  const start = useLoad(() => ask([]), [step]);
  const [turn, setTurn] = useState<Turn>();
  const [tried, setTried] = useState<Try>();
  const [asking, setAsking] = useState(false);
  const played = turn?.played ?? [];

  const move = async (action: string) => {
    setAsking(true);
    await attempt(async () => {
      const moves = [...played, action];
      const game = await ask(moves);
      const verdict = judge(step, moves, game);
      const answered = step.line.slice(0, moves.length + 1);
      setTried({ game, verdict, next: verdict === 'onward' ? { played: answered, game: await ask(answered) } : undefined });
      if (verdict === 'solved') onSolved();
    });
    setAsking(false);
  };

  useEffect(() => {
    if (!tried?.next) return;
    const timer = setTimeout(() => {
      setTurn(tried.next);
      setTried(undefined);
    }, replyMs);
    return () => clearTimeout(timer);
  }, [tried]);

  const game = tried?.game ?? turn?.game ?? start.value;
  return {
    start,
    game,
    played,
    verdict: tried?.verdict,
    moves: tried || asking ? [] : (game?.position?.legal ?? []),
    move: (action: string) => void move(action),
    takeBack: () => setTried(undefined),
  };
}
