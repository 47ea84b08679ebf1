import { squaresOf } from '../../board/geometry';
import { moves } from '../../text/moves';
import { table } from '../../text/table';

const text = table.moves;

/** An action that is not a move, in words: a sacrifice, a trade, a claim or a resignation. */
export function deed(action: string): string {
  const [, sold = '', placed] = /^trade:(.*)>(.*)/.exec(action) ?? [];
  if (placed) return text.trade(sold.replaceAll(',', ' '), placed.replace(/(.)@/g, (_, kind: string) => moves.letters[kind] ?? kind).replaceAll(',', ' '));
  if (action.startsWith('sac:')) return text.sacrifice(squaresOf(action)[0] ?? '');
  return action === 'claim' ? text.claims : text.resigns;
}
