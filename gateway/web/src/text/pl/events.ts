import { formats } from '../../language/formats';
import type { Translation } from '../../language/translation';
import type { events as english } from '../events';
import { common } from './common';

const { number, plural } = formats('pl');

export const events: Translation<typeof english> = {
  price: (tokens) => (tokens ? common.tokens(tokens) : 'Za darmo'),
  minutes: (ms) => (ms < 60_000 ? `${number(ms / 1000)} s` : `${number(Math.round(ms / 6000) / 10)} min`),
  days: (n) => plural(n, { one: '# dzień', few: '# dni', other: '# dni' }),
  startsIn: (left) => `Start za ${left}`,
  underWay: 'Trwa',
  open: 'Otwórz',
  rank: 'Nr',
  player: 'Gracz',
  points: 'Punkty',
  previous: 'Poprzednie',
  next: 'Następne',
  range: (from, to, of) => `${number(from)}–${number(to)} z ${number(of)}`,
  needsAccount: 'Załóż konto, aby wziąć udział',
  balance: (tokens) => `Masz do wydania ${tokens}.`,
};
