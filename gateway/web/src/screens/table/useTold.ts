import { useLayoutEffect, useRef } from 'preact/hooks';
import { isMove } from '../../board/geometry';
import { tellMove } from '../../feedback/tell';
import { moveOfPly } from '../../games/move';
import { say } from '../../games/notation';
import { deed } from './deed';
import type { View } from './view';

/** Of the plies that a lost connection hid, only the last are told. */
const maxTold = 4;

/** Tells every ply as the server confirms it. A premove and the move before it may come in one drawing of the board. */
export function useTold(view: View): void {
  const seen = useRef(view);
  useLayoutEffect(() => {
    const was = seen.current;
    seen.current = view;
    const { table, state, variant } = view;
    const fresh = table.plies.slice(was.table.plies.length).slice(-maxTold);
    for (const ply of fresh) {
      const army = variant.armies[ply.seat] ?? 'white';
      if (!isMove(ply.action)) {
        tellMove({ army, words: deed(ply.action) });
        continue;
      }
      const move = moveOfPly(ply);
      if (ply === fresh.at(-1) && state.result?.reason === 'checkmate') move.threat = 'mate';
      tellMove({ army, words: say(move), threat: move.threat });
    }
  });
}
