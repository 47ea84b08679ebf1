import { formats } from '../../language/formats';
import type { Translation } from '../../language/translation';
import type { events as english } from '../events';
import { common } from './common';

const { number, plural } = formats('fr');

export const events: Translation<typeof english> = {
  price: (tokens) => (tokens ? common.tokens(tokens) : 'Gratuit'),
  minutes: (ms) => (ms < 60_000 ? `${number(ms / 1000)} s` : `${number(Math.round(ms / 6000) / 10)} min`),
  days: (n) => plural(n, { one: '# jour', other: '# jours' }),
  startsIn: (left) => `Début dans ${left}`,
  underWay: 'En cours',
  open: 'Ouvrir',
  rank: 'N°',
  player: 'Joueur',
  points: 'Points',
  previous: 'Précédent',
  next: 'Suivant',
  range: (from, to, of) => `${number(from)}–${number(to)} sur ${number(of)}`,
  needsAccount: 'Créez un compte pour participer',
  balance: (tokens) => `Vous disposez de ${tokens}.`,
};
