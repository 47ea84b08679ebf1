import type { Ply } from '@protocol/rules';

/** The actions of each seat's last turn. Between two seats, only those of the last turn of all. */
export function recentActions(plies: readonly Ply[], seats: number): string[] {
  const seen = new Set<number>();
  const older = plies.findLastIndex(({ seat }, i) => {
    if (seat === plies[i + 1]?.seat) return false;
    return seen.has(seat) || seen.add(seat).size > (seats > 2 ? seats : 1);
  });
  return plies.slice(older + 1).map(({ action }) => action);
}
