import type { Translation } from '../../language/translation';
import type { moves as english } from '../moves';

export const moves: Translation<typeof english> = {
  letters: { K: 'R', Q: 'D', R: 'T', B: 'F', N: 'C', P: 'P', G: 'G', S: 'S' },
  spoken: {
    to: (piece, square) => `${piece} ${square}`,
    takes: (piece, square) => `${piece} prend ${square}`,
    from: (piece, square) => `${piece} ${square}`,
    promotes: (move, piece) => `${move}, promotion en ${piece}`,
    short: 'petit roque',
    long: 'grand roque',
    check: (move) => `${move}, échec`,
    mate: (move) => `${move}, échec et mat`,
    by: (army, move) => `${army} : ${move}`,
  },
  captions: { check: 'Échec !', mate: 'Échec et mat !', lastSeconds: 'Plus que dix secondes !' },
  log: 'Les coups en direct',
};
