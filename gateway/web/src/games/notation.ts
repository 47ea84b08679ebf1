// Moves in the three notations, and in words.
import { board } from '../text/board';
import { moves as text } from '../text/moves';
import type { Move } from './move';

export const figurines: Record<string, string> = { K: '♔', Q: '♕', R: '♖', B: '♗', N: '♘' };
const marks = { check: '+', mate: '#' };

/** Such as ♘f3, Nf3 or Ng1–f3. A move whose piece is not known is long in every notation. */
export function write({ kind, from, to, takes, origin, promotion, castles, threat, long }: Move, notation = 'figurine'): string {
  const mark = threat ? marks[threat] : '';
  if (castles) return (castles === 'short' ? 'O-O' : 'O-O-O') + mark;
  const sign = (piece: string) => (notation === 'figurine' ? figurines[piece] : undefined) ?? text.letters[piece] ?? '';
  const way = notation === 'long' || long || !kind ? from + (takes ? '×' : '–') : origin + (takes ? 'x' : '');
  return `${kind === 'P' ? '' : sign(kind)}${way}${to}${promotion && `=${sign(promotion)}`}${mark}`;
}

/** Such as "Knight f3, check". */
export function say({ kind, from, to, takes, origin, promotion, castles, threat }: Move): string {
  const { spoken } = text;
  const name = board.pieces[kind];
  const piece = !name ? from : origin ? spoken.from(name, from) : name;
  let words = castles ? spoken[castles] : (takes ? spoken.takes : spoken.to)(piece, to);
  if (promotion) words = spoken.promotes(words, board.pieces[promotion] ?? '');
  if (threat) words = spoken[threat](words);
  return name ? words.charAt(0).toUpperCase() + words.slice(1) : words;
}
