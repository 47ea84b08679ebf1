// What a button of a game would cost, as a sentence to be shown first.
import { server } from '../../state/session';
import { common } from '../../text/common';
import { table } from '../../text/table';
import type { View } from './view';

const text = table.warnings;
/** A cancel needs a moment to reach the table. */
const transitMs = 2000;

const live = ({ position }: View, seats: number[]) => seats.filter((seat) => !position.out.includes(seat));
const allied = ({ board }: View, a: number, b: number) => board.sides[a] === board.sides[b];

export function ofCancel({ state: { stakes }, asOf }: View): string | undefined {
  if (stakes?.entry && server().clock.now() + transitMs > asOf + stakes.freeCancelMs) return text.cancel(common.tokens(stakes.entry));
}

export function ofUndo({ state: { stakes } }: View): string | undefined {
  if (stakes && stakes.prize > stakes.entry) return text.undo(common.tokens(stakes.prize));
}

/** Of offering a draw, or accepting one. */
export function ofDraw(view: View): string | undefined {
  const { table, state, variant } = view;
  const moves = table.fixture?.shortDrawMoves;
  if (moves && state.ply <= 2 * moves) return text.shortDraw(moves);
  // Chesstalt's computers are not asked.
  const computerAsked = variant.family !== 'chesstalt' && table.seats.some(({ computer }) => computer);
  if (!computerAsked && live(view, view.people).length === 0) return text.drawAtOnce;
}

export function ofResigning(view: View, seat: number): string {
  const { table, state, variant, people } = view;
  const army = view.armies[seat] ?? '';
  if (variant.points) return (live(view, [...table.seats.keys()]).length > 2 ? text.resignOut : text.resignLast)(army);
  if (table.seats.some((_, other) => other !== seat && allied(view, other, seat))) {
    return variant.family === 'chesstalt' && live(view, people).some((other) => allied(view, other, seat)) ? text.resignAsks : text.resignSide;
  }
  if (variant.family === 'chess' && people.length > 0 && state.ply < 2) return table.fixture ? text.resignNoShow : text.resignCancels;
  return [text.resign(army), state.stakes?.entry && text.entryLost(common.tokens(state.stakes.entry))].filter(Boolean).join(' ');
}

/** Of giving up a piece, if the seat on turn would be left a lone king and the rules punish that. */
export function ofSacrifice(view: View): string | undefined {
  const { table, board, position } = view;
  const others = board.pieces.filter(({ kind }) => kind !== 'K');
  if (others.filter(({ seat }) => seat === position.turn).length > 1) return undefined;
  if (others.filter(({ seat }) => allied(view, seat, position.turn)).length === 1) return text.lastPieceLoses;
  return table.setup?.variant === 'siege-chaos' ? text.lastPieceOut : undefined;
}
