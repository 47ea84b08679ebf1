// The clipping's layout. It is as tall as its story needs.
import { clipping as text } from '../../text/review';
import { nameplate } from '../../shell/site';
import { drawArmy, drawDiagram, ink } from './diagram';
import type { Story } from './story';
import { breakLines, cut, drawLines, wordsOf } from './type';

type Pen = CanvasRenderingContext2D;

const width = 1080;
/** More than the longest headline and the fullest columns take. */
const maxHeight = 2000;
const margin = 80;
const measure = width - 2 * margin;
const gutter = 36;
const diagramSize = 584;
const scoreColumns = 3;
const scoreLines = 10;

function setFont(pen: Pen, style: string, family: 'serif' | 'sans' | 'display'): void {
  pen.font = `${style} ${getComputedStyle(document.documentElement).getPropertyValue(`--${family}`)}`;
  pen.fillStyle = ink;
}

/** Prints a story on a canvas, once the fonts have come or failed to. */
export async function print(canvas: HTMLCanvasElement, story: Story): Promise<void> {
  await Promise.allSettled([document.fonts.load('900 1em Headline'), document.fonts.load('700 1em Nameplate')]);
  const type = Object.assign(document.createElement('canvas'), { width, height: maxHeight });
  const [pen, sheet] = [type.getContext('2d'), canvas.getContext('2d')];
  if (!pen || !sheet) throw new Error('this browser cannot draw on a canvas');
  const end = [masthead, headline, article, score].reduce((top, part) => part(pen, story, top), 60);
  Object.assign(canvas, { width, height: Math.ceil(end) + margin });
  tearOut(sheet, canvas.height);
  sheet.drawImage(type, 0, 0);
}

/** Newsprint with a ragged edge, lying on a desk. */
function tearOut(pen: Pen, height: number): void {
  const inset = 28;
  const corners = [[inset, inset], [width - inset, inset], [width - inset, height - inset], [inset, height - inset], [inset, inset]] as const;
  pen.fillStyle = '#3a3a3a';
  pen.fillRect(0, 0, width, height);
  pen.beginPath();
  // Waves that share no period look torn, and are the same at every printing.
  const rag = (n: number) => 3 * Math.sin(n * 0.13) + 2.5 * Math.sin(n * 0.71) + 2 * Math.sin(n * n);
  for (let n = 0; n < 400; n++) {
    const side = Math.floor(n / 100);
    const [[x0, y0] = [0, 0], [x1, y1] = [0, 0]] = corners.slice(side);
    const part = (n % 100) / 100;
    pen.lineTo(x0 + (x1 - x0) * part + (side % 2) * rag(n), y0 + (y1 - y0) * part + (1 - (side % 2)) * rag(n));
  }
  pen.save();
  Object.assign(pen, { fillStyle: '#f1eee4', shadowColor: '#000', shadowBlur: 14, shadowOffsetY: 4 });
  pen.fill();
  pen.restore();
}

function masthead(pen: Pen, { date }: Story, top: number): number {
  setFont(pen, '700 92px Nameplate,', 'serif');
  pen.textAlign = 'center';
  const rule = drawLines(pen, [nameplate], width / 2, top, measure, 112);
  pen.fillRect(margin, rule, measure, 5);
  setFont(pen, '700 19px', 'sans');
  pen.textAlign = 'right';
  drawLines(pen, [text.section.toUpperCase()], width - margin, rule + 13, measure / 3, 26);
  pen.textAlign = 'left';
  drawLines(pen, [date.toUpperCase()], margin, rule + 13, measure / 2, 26);
  pen.fillRect(margin, rule + 47, measure, 1.5);
  return rule + 74;
}

function headline(pen: Pen, story: Story, top: number): number {
  pen.textAlign = 'center';
  setFont(pen, '700 22px', 'sans');
  let y = drawLines(pen, [story.kicker.toUpperCase()], width / 2, top, measure, 30);
  // The largest size at which it takes two lines, or else the smallest.
  const linesAt = (size: number) => {
    setFont(pen, `900 ${size}px`, 'display');
    return breakLines(pen, wordsOf(story.headline), measure);
  };
  const size = [104, 84, 68].find((size) => linesAt(size).length <= (size > 100 ? 1 : 2)) ?? 54;
  y = drawLines(pen, cut(linesAt(size), 3), width / 2, y + 12, measure, size * 1.1);
  setFont(pen, 'italic 34px', 'serif');
  y = drawLines(pen, cut(breakLines(pen, wordsOf(story.deck), measure), 2), width / 2, y + 10, measure, 42);
  pen.textAlign = 'left';
  pen.fillRect(margin, y + 18, measure, 1.5);
  return y + 48;
}

function article(pen: Pen, story: Story, top: number): number {
  drawDiagram(pen, story, margin + 4, top, diagramSize);
  setFont(pen, 'italic 23px', 'serif');
  const bottom = drawLines(pen, [story.caption], margin, top + diagramSize + 14, diagramSize, 30);
  const left = margin + diagramSize + 8 + gutter;
  const column = width - margin - left;
  pen.fillRect(left - gutter / 2, top - 4, 1, bottom - top);

  setFont(pen, '700 18px', 'sans');
  let y = drawLines(pen, [text.byline.toUpperCase()], left, top - 6, column, 26);
  setFont(pen, '28px', 'serif');
  y = drawLines(pen, cut(breakLines(pen, wordsOf(story.report), column), 9), left, y + 8, column, 35) + 18;
  for (const { name, army } of story.players) {
    pen.fillRect(left, y, column, 1);
    drawArmy(pen, army, left, y + 10, 36);
    setFont(pen, '700 24px', 'serif');
    const lines = cut(breakLines(pen, wordsOf(name), column - 46), 2);
    drawLines(pen, lines, left + 46, y + 29 - lines.length * 13, column - 46, 26);
    y += 57;
  }
  pen.fillRect(left, y, column, 1);
  return bottom;
}

function score(pen: Pen, { moves }: Story, top: number): number {
  if (moves.length === 0) return top;
  pen.fillRect(margin, top + 14, measure, 3);
  setFont(pen, '700 18px', 'sans');
  const y = drawLines(pen, [text.moves.toUpperCase()], margin, top + 26, measure, 26) + 6;
  setFont(pen, '22px', 'serif');
  const column = (measure - (scoreColumns - 1) * gutter) / scoreColumns;
  const all = breakLines(pen, moves.map((move) => `${move}  `), column);
  // A game that is too long for the page loses its middle, since the diagram shows its end.
  const room = scoreColumns * scoreLines;
  const lines = all.length > room ? [...all.slice(0, room - scoreLines - 1), '…', ...all.slice(-scoreLines)] : all;
  const depth = Math.ceil(lines.length / scoreColumns);
  for (let i = 0; i * depth < lines.length; i++) {
    const left = margin + i * (column + gutter);
    if (i > 0) pen.fillRect(left - gutter / 2, y, 1, depth * 29);
    drawLines(pen, lines.slice(i * depth, (i + 1) * depth), left, y, column, 29);
  }
  return y + depth * 29;
}
