import { formats } from '../language/formats';
import { common } from './common';

const { number, plural } = formats('en');

/** What tournaments and Turbo Live say alike. */
export const events = {
  price: (tokens: number | bigint) => (tokens ? common.tokens(tokens) : 'Free'),
  minutes: (ms: number) => (ms < 60_000 ? `${number(ms / 1000)} s` : `${number(Math.round(ms / 6000) / 10)} min`),
  days: (n: number) => plural(n, { one: '# day', other: '# days' }),
  startsIn: (left: string) => `Starts in ${left}`,
  underWay: 'Under way',
  open: 'Open',
  rank: 'No.',
  player: 'Player',
  points: 'Points',
  previous: 'Previous',
  next: 'Next',
  range: (from: number, to: number, of: number) => `${common.number(from)}–${common.number(to)} of ${common.number(of)}`,
  needsAccount: 'Make an account to enter',
  balance: (tokens: string) => `You have ${tokens} to pay with.`,
};
