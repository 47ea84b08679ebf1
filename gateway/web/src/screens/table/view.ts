import { Proxy, type Board, type Position } from '@protocol/rules';
import { Phase, type Table, type TableState } from '@protocol/table';
import { seatName } from '../../games/describe';
import { variantOf, type Variant } from '../../games/variants';
import { playerId } from '../../state/session';
import { board as text } from '../../text/board';
import { table as tableText } from '../../text/table';
import type { Followed } from './useTable';

/** A table as this player sees it. */
export interface View extends Followed {
  table: Table;
  board: Board;
  state: TableState;
  position: Position;
  variant: Variant;
  /** The player's seats: none for a spectator, several on a shared device. */
  mine: number[];
  /** The seat that the player acts for: theirs on turn, or else their first live one. */
  seat: number | undefined;
  playing: boolean;
  myTurn: boolean;
  /** For each seat, its army's name. */
  armies: string[];
  /** For each seat, its holder's name, or its army's where that would not tell seats apart. */
  names: string[];
  /** The seats of other people. */
  people: number[];
}

/** What put a seat out, in a few words, if it is out. */
export function whyOut({ table }: View, position: Position, seat: number): string | undefined {
  const at = position.out.indexOf(seat);
  if (at < 0) return undefined;
  const timedOut = table.plies.some(({ action, proxy }) => action === `resign:${seat}` && proxy === Proxy.TIMEOUT);
  return tableText.whyOut[timedOut ? 'timeout' : (position.whyOut[at] ?? '')] ?? tableText.out;
}

export function viewOf(followed: Followed): View | undefined {
  const { table } = followed;
  if (!table?.board || !table.state?.position) return undefined;
  const { board, state, seats } = table;
  const position = table.state.position;
  const variant = variantOf(table.setup?.variant);
  const mine = seats.flatMap(({ player }, i) => (player === playerId.value ? i : []));
  const playing = state.phase === Phase.PLAYING;
  const myTurn = playing && mine.includes(position.turn);
  const armies = variant.armies.map((army) => text.armies[army]);
  const holders = seats.map(seatName);
  return {
    ...followed,
    ...{ table, board, state, position, variant, mine, playing, myTurn, armies },
    seat: myTurn ? position.turn : mine.find((i) => !position.out.includes(i)),
    names: holders.map((name, i) => (holders.indexOf(name) === holders.lastIndexOf(name) ? name : (armies[i] ?? name))),
    people: seats.flatMap(({ player }, i) => (player && !mine.includes(i) ? i : [])),
  };
}
