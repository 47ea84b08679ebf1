import { Speed } from '@protocol/table';
import { formats } from '../../language/formats';
import type { Translation } from '../../language/translation';
import type { common as english } from '../common';

const { number, moment, day, list, plural } = formats('it');

export const common: Translation<typeof english> = {
  number,
  moment,
  day,
  list,
  tokens: (n) => plural(n, { one: '# gettone', other: '# gettoni' }),
  level: (n) => `Livello ${n}`,
  rating: (value, provisional) => `${value}${provisional ? '?' : ''}`,
  change: (n) => (n < 0 ? `−${number(-n)}` : `+${number(n)}`),
  guest: (tag) => `Ospite ${tag}`,
  deletedPlayer: 'Giocatore eliminato',
  you: 'Tu',
  loading: 'Caricamento…',
  tryAgain: 'Riprova',
  cancel: 'Annulla',
  close: 'Chiudi',
  back: 'Indietro',
  more: 'Mostra altro',
  accept: 'Accetta',
  decline: 'Rifiuta',
  copy: 'Copia',
  copied: 'Copiato.',
  notCopied: 'Il browser non ha permesso di copiarlo. Seleziona il testo e copialo tu.',
  rated: 'Classificata',
  casual: 'Amichevole',
  speeds: {
    [Speed.UNSPECIFIED]: 'Senza tempo',
    [Speed.BULLET]: 'Bullet',
    [Speed.BLITZ]: 'Blitz',
    [Speed.RAPID]: 'Rapid',
    [Speed.CLASSICAL]: 'Classica',
    [Speed.CORRESPONDENCE]: 'Corrispondenza',
  },
};
