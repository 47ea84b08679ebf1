import type { Translation } from '../../language/translation';
import type { moves as english } from '../moves';

export const moves: Translation<typeof english> = {
  letters: { K: 'K', Q: 'D', R: 'T', B: 'L', N: 'S', P: 'B', G: 'G', S: 'P' },
  spoken: {
    to: (piece, square) => `${piece} ${square}`,
    takes: (piece, square) => `${piece} schlägt ${square}`,
    from: (piece, square) => `${piece} ${square}`,
    promotes: (move, piece) => `${move}, Umwandlung in ${piece}`,
    short: 'kurze Rochade',
    long: 'lange Rochade',
    check: (move) => `${move}, Schach`,
    mate: (move) => `${move}, schachmatt`,
    by: (army, move) => `${army}: ${move}`,
  },
  captions: { check: 'Schach!', mate: 'Schachmatt!', lastSeconds: 'Noch zehn Sekunden!' },
  log: 'Die Züge, wie sie gespielt werden',
};
