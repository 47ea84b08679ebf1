// Squares, and where they appear on a board that has been turned.
import type { Board, Piece } from '@protocol/rules';

export type Shape = Pick<Board, 'files' | 'ranks' | 'corner'>;
export type Man = Pick<Piece, 'square' | 'kind' | 'seat'> & { stone?: boolean };
/** A shape and its pieces. The protocol's Board is one. */
export type Diagram = Shape & { pieces: readonly Man[] };

/** A square's file and rank, each from 0. */
export function locate(shape: Shape, square: string): [x: number, y: number] {
  return [shape.files.indexOf(square.charAt(0)), Number(square.slice(1)) - 1];
}

/** The square at a file and rank, unless that is off the board or in a cut corner. */
export function squareAt({ files, ranks, corner }: Shape, x: number, y: number): string | undefined {
  const [acrossEdge, upEdge] = [Math.min(x, files.length - 1 - x), Math.min(y, ranks - 1 - y)];
  if (acrossEdge < 0 || upEdge < 0 || (acrossEdge < corner && upEdge < corner)) return undefined;
  return `${files.charAt(x)}${y + 1}`;
}

/** The squares as seen, in rows from the top. Each quarter turn brings the left edge to the bottom. */
export function layOut(shape: Shape, turns: number): (string | undefined)[][] {
  let rows = Array.from({ length: shape.ranks }, (_, row) => [...shape.files].map((_, x) => squareAt(shape, x, shape.ranks - 1 - row)));
  for (let turn = 0; turn < turns % 4; turn++) {
    const before = rows;
    rows = (before[0] ?? []).map((_, i, { length }) => before.map((row) => row[length - 1 - i]));
  }
  return rows;
}

/** a1 is dark, whether or not the board has it. */
export function isDark(square: string): boolean {
  return (square.charCodeAt(0) + Number(square.slice(1))) % 2 === 0;
}

/** The squares that an action names: from and to for a move. */
export function squaresOf(action: string): string[] {
  return action.match(/[a-p]\d+/g) ?? [];
}

export function isMove(action: string): boolean {
  return /^([a-p]\d+){2}[qrbn]?$/.test(action);
}
