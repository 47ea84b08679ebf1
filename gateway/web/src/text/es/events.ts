import { formats } from '../../language/formats';
import type { Translation } from '../../language/translation';
import type { events as english } from '../events';
import { common } from './common';

const { number, plural } = formats('es');

export const events: Translation<typeof english> = {
  price: (tokens) => (tokens ? common.tokens(tokens) : 'Gratis'),
  minutes: (ms) => (ms < 60_000 ? `${number(ms / 1000)} s` : `${number(Math.round(ms / 6000) / 10)} min`),
  days: (n) => plural(n, { one: '# día', other: '# días' }),
  startsIn: (left) => `Empieza en ${left}`,
  underWay: 'En curso',
  open: 'Abrir',
  rank: 'N.º',
  player: 'Jugador',
  points: 'Puntos',
  previous: 'Anterior',
  next: 'Siguiente',
  range: (from, to, of) => `${number(from)}–${number(to)} de ${number(of)}`,
  needsAccount: 'Crea una cuenta para participar',
  balance: (tokens) => `Tienes ${tokens} para pagar.`,
};
