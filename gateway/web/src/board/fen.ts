import type { Diagram, Man } from './geometry';

/** The pieces of a chess position. */
export function fromFen(fen: string): Diagram {
  const pieces: Man[] = [];
  for (const [row, line] of (fen.split(' ')[0] ?? '').split('/').entries()) {
    for (const [x, letter] of [...line.replace(/\d/g, (n) => '.'.repeat(Number(n)))].entries()) {
      const kind = letter.toUpperCase();
      if (letter !== '.') pieces.push({ square: `${'abcdefgh'.charAt(x)}${8 - row}`, kind, seat: kind === letter ? 0 : 1 });
    }
  }
  return { files: 'abcdefgh', ranks: 8, corner: 0, pieces };
}

/** The number of the move that is to be made. */
export const moveNumber = (fen: string): number => Number(fen.trim().split(/\s+/)[5]) || 1;
