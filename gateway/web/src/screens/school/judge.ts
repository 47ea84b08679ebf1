// Whether a pupil's move is right. What the move did is the server's word.
import type { Replayed } from '@protocol/rules';
import type { Step } from './lessons';

/** `onward` is right, with more to play. The last three are wrong. */
export type Verdict = 'solved' | 'onward' | 'stalemate' | 'onlyCheck' | 'wrong';

/** The rules call for a step, once these moves of it have been played. */
export const replayOf = ({ fen, before = [] }: Step, played: readonly string[]) => ({ variant: 'standard', fen, actions: [...before, ...played] });

/** Judges the last of the moves played, given the game after it. */
export function judge({ line, also = [], goal }: Step, played: readonly string[], { result, position }: Replayed): Verdict {
  const move = played.at(-1) ?? '';
  const checks = Boolean(position?.checked.length);
  const last = played.length === line.length;
  if (result?.reason === 'checkmate' || (goal === 'check' && checks) || also.includes(move)) return 'solved';
  if (move === line[played.length - 1]) return last ? 'solved' : 'onward';
  if (result?.reason === 'stalemate') return 'stalemate';
  return goal === 'mate' && last && checks ? 'onlyCheck' : 'wrong';
}
