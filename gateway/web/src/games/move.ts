// A move in the parts that notations and voices are made from.
import type { Ply } from '@protocol/rules';
import { squaresOf, type Diagram } from '../board/geometry';
import { after, attacks, castling, inCheck, isMated, pieceAt } from './chess';

export interface Move {
  /** Empty where it is not known. */
  kind: string;
  from: string;
  to: string;
  takes: boolean;
  /** As much of `from` as tells the piece from others of its kind. */
  origin: string;
  promotion: string;
  castles?: 'short' | 'long';
  threat?: 'check' | 'mate';
  /** It is written with both its squares in every notation. */
  long?: boolean;
}

/** All that an action such as `g1f3` says by itself. */
export function bareMove(action: string): Move {
  const [from = '', to = ''] = squaresOf(action);
  return { kind: '', from, to, takes: false, origin: from, long: true, promotion: /[qrbn]$/.exec(action)?.[0].toUpperCase() ?? '' };
}

export function moveFromSan(action: string, san: string): Move {
  const [, kind = '', origin = ''] = /^([KQRBN]?)([a-h]?[1-8]?)x?[a-h][1-8]/.exec(san) ?? [];
  const castles = san.startsWith('O-O-O') ? 'long' : san.startsWith('O-O') ? 'short' : undefined;
  const threat = san.endsWith('#') ? 'mate' : san.endsWith('+') ? 'check' : undefined;
  return { ...bareMove(action), kind: castles ? 'K' : kind || 'P', origin, takes: san.includes('x'), castles, threat, long: false };
}

/** As much of a ply as says what its move did. */
export type MadeMove = Pick<Ply, 'action' | 'san'> & Partial<Pick<Ply, 'piece' | 'captures' | 'checks'>>;

export function moveOfPly({ action, san, piece = '', captures = false, checks }: MadeMove): Move {
  return san ? moveFromSan(action, san) : { ...bareMove(action), kind: piece, takes: captures, threat: checks ? 'check' : undefined };
}

/** A move in any variant, from the board that it is played on. Whether it checks is left out. */
export function moveOnBoard(before: Diagram, action: string): Move {
  const move = bareMove(action);
  const [piece, target] = [pieceAt(before, move.from), pieceAt(before, move.to)];
  return { ...move, kind: piece?.kind ?? '', takes: Boolean(piece && target && target.seat !== piece.seat) };
}

/** A move of chess, from the board that it is played on. */
export function chessMove(before: Diagram, action: string): Move {
  const move = { ...moveOnBoard(before, action), long: false };
  const { kind, from, to } = move;
  const seat = pieceAt(before, from)?.seat;
  if (seat === undefined) return move;
  const then = after(before, action);
  const threat = !inCheck(then, 1 - seat) ? undefined : isMated(then, 1 - seat, action) ? 'mate' : 'check';
  if (kind === 'P') return { ...move, threat, takes: from[0] !== to[0], origin: from[0] === to[0] ? '' : from.charAt(0) };

  const rivals = before.pieces
    .filter((other) => other.kind === kind && other.seat === seat && other.square !== from && attacks(before, other, to))
    .filter(({ square }) => !inCheck(after(before, square + to), seat));
  const origin = ['', ...from].find((part) => !rivals.some(({ square }) => square.includes(part))) ?? from;
  return { ...move, threat, origin, castles: castling(before, action) };
}
