import { useLayoutEffect, useRef } from 'preact/hooks';
import { isMove, squaresOf, type Diagram } from '../board/geometry';
import type { Army } from '../board/Piece';
import { castling, isChessboard, pieceAt } from '../games/chess';
import { chessMove, moveOnBoard } from '../games/move';
import { say } from '../games/notation';
import { tellMove } from './tell';

/** Tells each move that a board is seen to make. A jump to another position, or a step back, is not one. */
export function useBoardMoves(wanted: boolean, diagram: Diagram, last: string, armies: readonly Army[]): void {
  const shown = useRef(diagram);
  useLayoutEffect(() => {
    const before = shown.current;
    shown.current = diagram;
    const [from, to] = squaresOf(last);
    const mover = wanted && isMove(last) && pieceAt(before, from);
    if (!mover || pieceAt(diagram, from)?.kind === mover.kind) return;
    if (pieceAt(diagram, to)?.seat !== mover.seat && !castling(before, last)) return;
    const move = (isChessboard(before) && armies.length === 2 ? chessMove : moveOnBoard)(before, last);
    tellMove({ army: armies[mover.seat] ?? 'white', words: say(move), threat: move.threat });
  });
}
