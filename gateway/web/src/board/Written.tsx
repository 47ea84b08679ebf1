// Moves in the player's own notation. Every screen that shows a move goes through here.
import { moveOfPly, type MadeMove, type Move } from '../games/move';
import { figurines, write } from '../games/notation';
import { settings } from '../state/session';
import { moves as text } from '../text/moves';
import { PieceIcon, type Army } from './Piece';

/** A ply as the server gives it, or a move made by `games/move.ts`. */
type Writable = Move | MadeMove;

/** A move as plain text, for a sentence or a canvas. */
export const written = (move: Writable): string => write('action' in move ? moveOfPly(move) : move, settings.value.notation);

/** A move on its own, with the board's drawing for a figurine. */
export function Written({ move, army = 'white' }: { move: Writable; army?: Army }) {
  const draw = (part: string) => {
    const kind = Object.keys(figurines).find((each) => figurines[each] === part);
    if (!kind) return part;
    return (
      <>
        <PieceIcon kind={kind} army={army} />
        <span class="unseen">{text.letters[kind]}</span>
      </>
    );
  };
  return <span class="figurine">{written(move).split(/([♔-♘])/).map(draw)}</span>;
}
