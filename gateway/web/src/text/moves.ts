/** Moves as they are written, spoken and captioned. */
export const moves = {
  /** In notation. PGN keeps the English letters. G is the Griffin, and S the Pegasus. */
  letters: { K: 'K', Q: 'Q', R: 'R', B: 'B', N: 'N', P: 'P', G: 'G', S: 'S' } as Record<string, string>,
  /** For a voice or a screen reader. The first letter is made a capital. */
  spoken: {
    to: (piece: string, square: string) => `${piece} ${square}`,
    takes: (piece: string, square: string) => `${piece} takes ${square}`,
    /** Stands for the piece, where another of its kind might be meant. */
    from: (piece: string, square: string) => `${piece} ${square}`,
    promotes: (move: string, piece: string) => `${move}, promotes to ${piece}`,
    short: 'castles kingside',
    long: 'castles queenside',
    check: (move: string) => `${move}, check`,
    mate: (move: string) => `${move}, checkmate`,
    by: (army: string, move: string) => `${army}: ${move}`,
  },
  captions: { check: 'Check!', mate: 'Checkmate!', lastSeconds: 'Ten seconds left!' },
  log: 'Moves as they are played',
};
