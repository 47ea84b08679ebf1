import type { Translation } from '../../language/translation';
import type { moves as english } from '../moves';

export const moves: Translation<typeof english> = {
  letters: { K: 'R', Q: 'D', R: 'T', B: 'A', N: 'C', P: 'P', G: 'G', S: 'S' },
  spoken: {
    to: (piece, square) => `${piece} ${square}`,
    takes: (piece, square) => `${piece} por ${square}`,
    from: (piece, square) => `${piece} ${square}`,
    promotes: (move, piece) => `${move}, corona ${piece}`,
    short: 'enroque corto',
    long: 'enroque largo',
    check: (move) => `${move}, jaque`,
    mate: (move) => `${move}, jaque mate`,
    by: (army, move) => `${army}: ${move}`,
  },
  captions: { check: '¡Jaque!', mate: '¡Jaque mate!', lastSeconds: '¡Quedan diez segundos!' },
  log: 'Las jugadas en directo',
};
