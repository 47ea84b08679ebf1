// As much of chess as it takes to name a move that comes without its SAN. The server alone judges what is legal.
import { withChanges } from '@rookery/client';
import { locate, squareAt, squaresOf, type Diagram, type Man } from '../board/geometry';

export const isChessboard = ({ files, ranks }: Diagram): boolean => files.length === 8 && ranks === 8;

export const pieceAt = ({ pieces }: Diagram, square?: string): Man | undefined => pieces.find((piece) => piece.square === square);

const forward = ({ seat }: Man) => (seat === 0 ? 1 : -1);

export function attacks(board: Diagram, piece: Man, square: string): boolean {
  const [[x, y], [toX, toY]] = [locate(board, piece.square), locate(board, square)];
  const [across, up] = [Math.abs(toX - x), Math.abs(toY - y)];
  const distance = Math.max(across, up);
  if (piece.kind === 'P') return across === 1 && toY - y === forward(piece);
  if (piece.kind === 'N') return across * up === 2;
  if (piece.kind === 'K') return distance === 1;
  const inLine = (piece.kind !== 'B' && across * up === 0) || (piece.kind !== 'R' && across === up);
  if (!inLine || distance === 0) return false;
  const between = Array.from({ length: distance - 1 }, (_, i) => squareAt(board, x + (i + 1) * Math.sign(toX - x), y + (i + 1) * Math.sign(toY - y)));
  return !between.some((passed) => pieceAt(board, passed));
}

export function inCheck(board: Diagram, seat: number): boolean {
  const king = board.pieces.find((piece) => piece.kind === 'K' && piece.seat === seat);
  return Boolean(king && board.pieces.some((piece) => piece.seat !== seat && attacks(board, piece, king.square)));
}

/** The side on which a move castles, if it does: the king goes two files or more, or onto its own rook. */
export function castling(board: Diagram, move: string): 'short' | 'long' | undefined {
  const [from = '', to = ''] = squaresOf(move);
  const king = pieceAt(board, from);
  const across = locate(board, to)[0] - locate(board, from)[0];
  if (king?.kind !== 'K' || (Math.abs(across) < 2 && pieceAt(board, to)?.seat !== king.seat)) return undefined;
  return across > 0 ? 'short' : 'long';
}

export function after(board: Diagram, move: string): Diagram {
  const [from = '', to = ''] = squaresOf(move);
  const piece = pieceAt(board, from);
  if (!piece) return board;
  const put = (square: string, kind: string) => ({ square, kind, seat: piece.seat });
  const rank = from.slice(1);
  const side = castling(board, move);
  const changes = [put(from, '')];
  if (side) {
    const [corner, king, rook] = side === 'short' ? 'hgf' : 'acd';
    changes.push(put(pieceAt(board, to) ? to : corner + rank, ''), put(king + rank, 'K'), put(rook + rank, 'R'));
  } else {
    if (piece.kind === 'P' && !pieceAt(board, to)) changes.push(put(to.charAt(0) + rank, '')); // En passant, or its own square.
    changes.push(put(to, move[4]?.toUpperCase() ?? piece.kind));
  }
  return { ...board, pieces: withChanges(board.pieces, changes) };
}

/** Whether a seat has no way out of check after `last`, the move that may have allowed en passant. */
export function isMated(board: Diagram, seat: number, last: string): boolean {
  const [, file, start] = /^(.)(2\1[4]|7\1[5])$/.exec(last) ?? [];
  const passed = start && pieceAt(board, last.slice(2))?.kind === 'P' ? file + (start.startsWith('2') ? '3' : '6') : '';
  const reaches = (piece: Man, square: string) => {
    const target = pieceAt(board, square);
    if (target?.seat === seat) return false;
    if (piece.kind !== 'P' || target || (square === passed && square[0] !== piece.square[0])) return attacks(board, piece, square);
    const [x, y] = locate(board, piece.square);
    const [one, two] = [1, 2].map((steps) => squareAt(board, x, y + steps * forward(piece)));
    return square === one || (square === two && y === (seat === 0 ? 1 : 6) && !pieceAt(board, one));
  };
  const squares = [...board.files].flatMap((name) => [...'12345678'].map((rank) => name + rank));
  const escapes = (piece: Man) => squares.some((square) => reaches(piece, square) && !inCheck(after(board, piece.square + square), seat));
  return inCheck(board, seat) && !board.pieces.some((piece) => piece.seat === seat && escapes(piece));
}
