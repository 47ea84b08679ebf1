import { Team } from '@protocol/turbo';
import { useEffect, useRef } from 'preact/hooks';
import { fromFen } from '../../board/fen';
import { tellMove } from '../../feedback/tell';
import { chessMove } from '../../games/move';
import { say } from '../../games/notation';
import type { Live } from './follow';

/** Tells each move as its round closes. The board would miss a game's last, which it never shows. */
export function useTold({ counts }: Live): void {
  const told = useRef(counts.at(-1)?.round ?? 0);
  useEffect(() => {
    for (const count of counts.filter(({ round }) => round > told.current)) {
      const move = chessMove(fromFen(count.fen ?? ''), count.move);
      tellMove({ army: count.team === Team.BLACK ? 'black' : 'white', words: say(move), threat: move.threat });
      told.current = count.round;
    }
  }, [counts]);
}
