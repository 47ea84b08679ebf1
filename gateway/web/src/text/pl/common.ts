import { Speed } from '@protocol/table';
import { formats } from '../../language/formats';
import type { Translation } from '../../language/translation';
import type { common as english } from '../common';

const { number, moment, day, list, plural } = formats('pl');

export const common: Translation<typeof english> = {
  number,
  moment,
  day,
  list,
  tokens: (n) => plural(n, { one: '# żeton', few: '# żetony', other: '# żetonów' }),
  level: (n) => `Poziom ${n}`,
  rating: (value, provisional) => `${value}${provisional ? '?' : ''}`,
  change: (n) => (n < 0 ? `−${number(-n)}` : `+${number(n)}`),
  guest: (tag) => `Gość ${tag}`,
  deletedPlayer: 'Usunięty gracz',
  you: 'Ty',
  loading: 'Wczytywanie…',
  tryAgain: 'Spróbuj ponownie',
  cancel: 'Anuluj',
  close: 'Zamknij',
  back: 'Wstecz',
  more: 'Pokaż więcej',
  accept: 'Przyjmij',
  decline: 'Odrzuć',
  copy: 'Kopiuj',
  copied: 'Skopiowano.',
  notCopied: 'Przeglądarka nie pozwoliła skopiować. Zaznacz tekst i skopiuj go samodzielnie.',
  rated: 'Rankingowa',
  casual: 'Towarzyska',
  speeds: {
    [Speed.UNSPECIFIED]: 'Bez zegara',
    [Speed.BULLET]: 'Bullet',
    [Speed.BLITZ]: 'Blitz',
    [Speed.RAPID]: 'Szybkie',
    [Speed.CLASSICAL]: 'Klasyczne',
    [Speed.CORRESPONDENCE]: 'Korespondencyjne',
  },
};
