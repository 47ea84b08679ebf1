// A board on a canvas. The page's policy allows no image from a URL, so the pieces are traced from their own SVG.
import { render, type VNode } from 'preact';
import { isDark, layOut, squaresOf } from '../../board/geometry';
import { ArmyMark, PieceIcon, type Army } from '../../board/Piece';
import type { Story } from './story';

type Pen = CanvasRenderingContext2D;

export const ink = '#161616';

function trace(pen: Pen, icon: VNode, x: number, y: number, size: number): void {
  // Only what is in the document has a computed style.
  const holder = document.body.appendChild(Object.assign(document.createElement('div'), { className: 'unseen' }));
  render(icon, holder);
  pen.save();
  pen.translate(x, y);
  pen.scale(size / 100, size / 100);
  pen.lineCap = pen.lineJoin = 'round';
  for (const part of holder.querySelectorAll('svg > *')) traceShape(pen, part as SVGGraphicsElement);
  pen.restore();
  render(null, holder);
  holder.remove();
}

function traceShape(pen: Pen, shape: SVGGraphicsElement): void {
  pen.save();
  const matrix = shape.transform.baseVal.consolidate()?.matrix;
  if (matrix) pen.transform(matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f);
  const path = new Path2D(shape.getAttribute('d') ?? '');
  if (shape instanceof SVGCircleElement) path.arc(shape.cx.baseVal.value, shape.cy.baseVal.value, shape.r.baseVal.value, 0, 2 * Math.PI);
  const { fill, stroke, strokeWidth } = getComputedStyle(shape);
  Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineWidth: parseFloat(strokeWidth) });
  if (fill !== 'none') pen.fill(path);
  if (stroke !== 'none') pen.stroke(path);
  for (const part of shape.children) traceShape(pen, part as SVGGraphicsElement);
  pen.restore();
}

export function drawArmy(pen: Pen, army: Army, x: number, y: number, size: number): void {
  trace(pen, <ArmyMark army={army} />, x, y, size);
}

/** Shades a square with slanting lines, as printed diagrams do. */
function hatch(pen: Pen, x: number, y: number, size: number): void {
  pen.save();
  pen.beginPath();
  pen.rect(x, y, size, size);
  pen.clip();
  pen.beginPath();
  for (let along = 0; along < 2 * size; along += size / Math.round(size / 7)) {
    pen.moveTo(x + along, y);
    pen.lineTo(x, y + along);
  }
  pen.lineWidth = 1.3;
  pen.stroke();
  pen.restore();
}

/** Draws the board in the middle of a square space. */
export function drawDiagram(pen: Pen, { diagram, players, last, crown }: Story, left: number, top: number, space: number): void {
  const rows = layOut(diagram, 0);
  const columns = diagram.files.length;
  const size = Math.floor(space / Math.max(columns, rows.length));
  const [x0, y0] = [left + Math.floor((space - columns * size) / 2), top + Math.floor((space - rows.length * size) / 2)];
  const squares = rows.flatMap((row, y) => row.flatMap((name, x) => (name ? { name, x: x0 + x * size, y: y0 + y * size } : [])));
  // The frame follows the board's own shape: each square is drawn too large in ink, and then at its size.
  pen.fillStyle = pen.strokeStyle = ink;
  for (const { x, y } of squares) pen.fillRect(x - 4, y - 4, size + 8, size + 8);
  pen.fillStyle = '#fbfaf6';
  for (const { x, y } of squares) pen.fillRect(x, y, size, size);
  const pieces = new Map(diagram.pieces.map((piece) => [piece.square, piece]));
  for (const { name, x, y } of squares) {
    if (isDark(name)) hatch(pen, x, y, size);
    pen.lineWidth = 3;
    if (squaresOf(last).includes(name)) pen.strokeRect(x + 1.5, y + 1.5, size - 3, size - 3);
  }
  for (const { name, x, y } of squares) {
    const piece = pieces.get(name);
    if (!piece) continue;
    const crowned = piece.kind === 'K' && !piece.stone && piece.seat === crown;
    trace(pen, <PieceIcon kind={piece.kind} army={players[piece.seat]?.army ?? 'white'} stone={piece.stone} crowned={crowned} />, x, y, size);
  }
}
