import { fromFen } from '../../board/fen';
import { variantName } from '../../games/describe';
import { variantOf } from '../../games/variants';
import { useLoad } from '../../state/hooks';
import { server } from '../../state/session';
import { play as text } from '../../text/play';

const shuffled = 'nrbkqbrn/pppppppp/8/8/8/8/PPPPPPPP/NRBKQBRN w KQkq - 0 1';

/** A variant's start, as the server sets it up. */
export function StartDiagram({ variant, turns }: { variant: string; turns?: number }) {
  const { value } = useLoad(() => server().ask('replay', { variant, fen: variant === 'chess960' ? shuffled : '' }, 'replayed'), [variant]);
  // There is nothing to draw until the server answers, so the first screen need not wait for the board's code.
  const Board = useLoad(() => import('../../board/Board'), []).value?.Board;
  return (
    <div class="diagram">
      {Board && <Board diagram={value?.board ?? fromFen('')} armies={variantOf(variant).armies} turns={turns} label={text.diagram(variantName(variant))} />}
    </div>
  );
}
