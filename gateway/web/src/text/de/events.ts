import { formats } from '../../language/formats';
import type { Translation } from '../../language/translation';
import type { events as english } from '../events';
import { common } from './common';

const { number, plural } = formats('de');

export const events: Translation<typeof english> = {
  price: (tokens) => (tokens ? common.tokens(tokens) : 'Kostenlos'),
  minutes: (ms) => (ms < 60_000 ? `${number(ms / 1000)} s` : `${number(Math.round(ms / 6000) / 10)} min`),
  // In the dative, for a countdown that follows “in”.
  days: (n) => plural(n, { one: '# Tag', other: '# Tagen' }),
  startsIn: (left) => `Beginnt in ${left}`,
  underWay: 'Läuft',
  open: 'Öffnen',
  rank: 'Nr.',
  player: 'Spieler',
  points: 'Punkte',
  previous: 'Zurück',
  next: 'Weiter',
  range: (from, to, of) => `${number(from)}–${number(to)} von ${number(of)}`,
  needsAccount: 'Konto erstellen und mitmachen',
  balance: (tokens) => `Du hast ${tokens} zum Bezahlen.`,
};
