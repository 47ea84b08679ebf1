import { Speed } from '@protocol/table';
import { formats } from '../../language/formats';
import type { Translation } from '../../language/translation';
import type { common as english } from '../common';

const { number, moment, day, list } = formats('de');

export const common: Translation<typeof english> = {
  number,
  moment,
  day,
  list,
  tokens: (n) => `${number(n)} Token`,
  level: (n) => `Level ${n}`,
  rating: (value, provisional) => `${value}${provisional ? '?' : ''}`,
  change: (n) => (n < 0 ? `−${number(-n)}` : `+${number(n)}`),
  guest: (tag) => `Gast ${tag}`,
  deletedPlayer: 'Gelöschter Spieler',
  you: 'Du',
  loading: 'Wird geladen…',
  tryAgain: 'Erneut versuchen',
  cancel: 'Abbrechen',
  close: 'Schließen',
  back: 'Zurück',
  more: 'Mehr anzeigen',
  accept: 'Annehmen',
  decline: 'Ablehnen',
  copy: 'Kopieren',
  copied: 'Kopiert.',
  notCopied: 'Dein Browser konnte es nicht kopieren. Markiere den Text und kopiere ihn selbst.',
  rated: 'Gewertet',
  casual: 'Ungewertet',
  speeds: {
    [Speed.UNSPECIFIED]: 'Ohne Uhr',
    [Speed.BULLET]: 'Bullet',
    [Speed.BLITZ]: 'Blitz',
    [Speed.RAPID]: 'Schnell',
    [Speed.CLASSICAL]: 'Klassisch',
    [Speed.CORRESPONDENCE]: 'Fernschach',
  },
};
