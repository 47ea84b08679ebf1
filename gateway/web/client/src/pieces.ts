/** The pieces after a list of changes, in which one with no kind empties its square. */
export function withChanges<P extends { square: string; kind: string }>(pieces: readonly P[], changes: readonly P[]): P[] {
  const bySquare = new Map([...pieces, ...changes].map((piece) => [piece.square, piece]));
  return [...bySquare.values()].filter((piece) => piece.kind);
}
