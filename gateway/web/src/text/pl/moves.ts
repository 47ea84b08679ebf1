import type { Translation } from '../../language/translation';
import type { moves as english } from '../moves';

export const moves: Translation<typeof english> = {
  // G and P are taken, so the Griffin and the Pegasus go by their last letters.
  letters: { K: 'K', Q: 'H', R: 'W', B: 'G', N: 'S', P: 'P', G: 'F', S: 'Z' },
  spoken: {
    to: (piece, square) => `${piece} ${square}`,
    takes: (piece, square) => `${piece} bije na ${square}`,
    from: (piece, square) => `${piece} z ${square}`,
    promotes: (move, piece) => `${move}, promocja: ${piece}`,
    short: 'krótka roszada',
    long: 'długa roszada',
    check: (move) => `${move}, szach`,
    mate: (move) => `${move}, mat`,
    by: (army, move) => `${army}: ${move}`,
  },
  captions: { check: 'Szach!', mate: 'Mat!', lastSeconds: 'Zostało dziesięć sekund!' },
  log: 'Ruchy na bieżąco',
};
