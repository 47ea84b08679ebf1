import { formats } from '../../language/formats';
import type { Translation } from '../../language/translation';
import type { events as english } from '../events';
import { common } from './common';

const { number, plural } = formats('it');

export const events: Translation<typeof english> = {
  price: (tokens) => (tokens ? common.tokens(tokens) : 'Gratis'),
  minutes: (ms) => (ms < 60_000 ? `${number(ms / 1000)} s` : `${number(Math.round(ms / 6000) / 10)} min`),
  days: (n) => plural(n, { one: '# giorno', other: '# giorni' }),
  startsIn: (left) => `Inizia tra ${left}`,
  underWay: 'In corso',
  open: 'Apri',
  rank: 'N.',
  player: 'Giocatore',
  points: 'Punti',
  previous: 'Precedente',
  next: 'Successiva',
  range: (from, to, of) => `${number(from)}–${number(to)} di ${number(of)}`,
  needsAccount: 'Crea un account per partecipare',
  balance: (tokens) => `Hai ${tokens} a disposizione.`,
};
