// Setting text on a canvas.

type Pen = CanvasRenderingContext2D;

/** Words with the space after them. Chinese has no spaces, and may break after any character but before punctuation. */
export const wordsOf = (text: string): string[] => text.match(/\p{sc=Han}\p{P}*\s*|[^\s\p{sc=Han}]+\s*/gu) ?? [];

/** Fills lines with words in the pen's font. A word that is wider than a line is broken. */
export function breakLines(pen: Pen, words: readonly string[], width: number): string[] {
  const fits = (text: string) => pen.measureText(text.trimEnd()).width <= width;
  const lines: string[] = [];
  let line = '';
  for (const piece of words.flatMap((word) => (fits(word) ? word : [...word]))) {
    if (line && !fits(line + piece)) {
      lines.push(line.trimEnd());
      line = '';
    }
    line += piece;
  }
  return line ? [...lines, line.trimEnd()] : lines;
}

/** At most so many lines, the last of them trailing off if there were more. */
export function cut(lines: string[], count: number): string[] {
  return lines.length <= count ? lines : [...lines.slice(0, count - 1), `${lines[count - 1]}…`];
}

/** Draws lines below `top`, and returns where they end. */
export function drawLines(pen: Pen, lines: readonly string[], x: number, top: number, width: number, leading: number): number {
  for (const [i, line] of lines.entries()) pen.fillText(line, x, top + (i + 0.78) * leading, width);
  return top + lines.length * leading;
}
