import { Speed } from '@protocol/table';
import { formats } from '../../language/formats';
import type { Translation } from '../../language/translation';
import type { common as english } from '../common';

const { number, moment, day, list, plural } = formats('fr');

export const common: Translation<typeof english> = {
  number,
  moment,
  day,
  list,
  tokens: (n) => plural(n, { one: '# jeton', other: '# jetons' }),
  level: (n) => `Niveau ${n}`,
  rating: (value, provisional) => `${value}${provisional ? '?' : ''}`,
  change: (n) => (n < 0 ? `−${number(-n)}` : `+${number(n)}`),
  guest: (tag) => `Invité ${tag}`,
  deletedPlayer: 'Joueur supprimé',
  you: 'Vous',
  loading: 'Chargement…',
  tryAgain: 'Réessayer',
  cancel: 'Annuler',
  close: 'Fermer',
  back: 'Retour',
  more: 'Voir plus',
  accept: 'Accepter',
  decline: 'Refuser',
  copy: 'Copier',
  copied: 'Copié.',
  notCopied: 'Votre navigateur a refusé la copie. Sélectionnez le texte et copiez-le vous-même.',
  rated: 'Classée',
  casual: 'Amicale',
  speeds: {
    [Speed.UNSPECIFIED]: 'Sans pendule',
    [Speed.BULLET]: 'Bullet',
    [Speed.BLITZ]: 'Blitz',
    [Speed.RAPID]: 'Rapide',
    [Speed.CLASSICAL]: 'Classique',
    [Speed.CORRESPONDENCE]: 'Correspondance',
  },
};
