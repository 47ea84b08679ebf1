import type { Translation } from '../../language/translation';
import type { moves as english } from '../moves';

export const moves: Translation<typeof english> = {
  letters: { K: 'R', Q: 'D', R: 'T', B: 'A', N: 'C', P: 'P', G: 'G', S: 'S' },
  spoken: {
    to: (piece, square) => `${piece} ${square}`,
    takes: (piece, square) => `${piece} per ${square}`,
    from: (piece, square) => `${piece} ${square}`,
    promotes: (move, piece) => `${move}, promuove a ${piece}`,
    short: 'arrocco corto',
    long: 'arrocco lungo',
    check: (move) => `${move}, scacco`,
    mate: (move) => `${move}, scacco matto`,
    by: (army, move) => `${army}: ${move}`,
  },
  captions: { check: 'Scacco!', mate: 'Scacco matto!', lastSeconds: 'Mancano dieci secondi!' },
  log: 'Le mosse in diretta',
};
