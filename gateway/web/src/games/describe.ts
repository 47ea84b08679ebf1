// Games in a few words.
import type { Result } from '@protocol/rules';
import { Level, type Seat, type Setup } from '@protocol/table';
import { nameOf } from '../state/profiles';
import { common } from '../text/common';
import { games as text } from '../text/games';
import type { Time } from './time';
import type { VariantId } from './variants';

export const variantName = (id = 'standard'): string => text.variants[id as VariantId] ?? id;

export function timeName({ baseMs, incrementMs = 0, days, moveMs }: Time = {}): string {
  if (days) return text.days(days);
  if (moveMs) return text.perMove(moveMs / 1000);
  return baseMs ? text.clock(baseMs / 60_000, incrementMs / 1000) : text.noClock;
}

/** All but the variant, such as "60 s a move · No crown". */
export const termsName = (setup?: Setup): string => timeName(setup?.time) + (setup?.noCrown ? ` · ${text.noCrown}` : '');

/** Such as "Chess · 5+0". */
export const setupName = (setup?: Setup): string => `${variantName(setup?.variant)} · ${termsName(setup)}`;

/** Who holds a seat. */
export function seatName({ player, computer, engine }: Seat): string {
  if (player) return nameOf(player);
  if (!computer) return text.openSeat;
  return computer.level === Level.STOCKFISH ? engine || text.levels[computer.level] : text.computer(text.levels[computer.level]);
}

/** Such as "Ada wins". */
export function verdict({ winners }: Result, names: string[]): string {
  return winners.length === 0 ? text.draw : text.wins(common.list(winners.map((seat) => names[seat] ?? '')), winners.length);
}

export const reasonName = ({ reason, winners }: Result): string => (winners.length > 0 ? text.winReasons[reason] : undefined) ?? text.reasons[reason] ?? '';
