import { TokenReason } from '@protocol/wallet';
import { formats } from '../../language/formats';
import type { Translation } from '../../language/translation';
import type { tokens as english } from '../tokens';
import { common } from './common';

const { plural } = formats('pl');

export const tokens: Translation<typeof english> = {
  title: 'Żetony',
  lead: 'Żetony nie mają wartości pieniężnej i nigdy nie przechodzą między graczami.',
  earned: 'Zdobyte',
  earnedNote: 'Zapłacisz nimi za wszystko.',
  bought: 'Kupione',
  boughtNote: 'Tylko na szachownice i wpisowe w Turbo Live, gdzie schodzą jako pierwsze.',
  claim: 'Odbierz 200 darmowych żetonów',
  nextClaim: (left) => `Kolejne 200 za ${left}`,
  winningsLeft: (left, resetMs) => `W salach komputera możesz wygrać jeszcze ${common.tokens(left)} do ${common.moment(resetMs)}.`,
  history: {
    title: 'Historia',
    what: 'Operacja',
    change: 'Zmiana',
    balance: 'Saldo',
    boughtPart: (change) => `kupione: ${common.change(change)}`,
    reasons: {
      [TokenReason.UNSPECIFIED]: 'Inne',
      [TokenReason.WELCOME]: 'Prezent powitalny',
      [TokenReason.CLAIM]: 'Darmowe żetony',
      [TokenReason.PURCHASE]: 'Zakup',
      [TokenReason.BOARD]: 'Szachownica',
      [TokenReason.ENTRY]: 'Wpisowe',
      [TokenReason.TOP_UP]: 'Dokupienie',
      [TokenReason.BECAME_BOT]: 'Zmiana konta w bota',
      [TokenReason.DELETION]: 'Usunięcie konta',
      [TokenReason.REFUND]: 'Zwrot',
      [TokenReason.WINNINGS]: 'Wygrana',
      [TokenReason.CORRECTION]: 'Korekta',
    },
    places: { table: 'partia', tournament: 'turniej', room: 'Turbo Live' },
  },
  controls: {
    title: 'Kontrola wydatków',
    thisMonth: (bought) => `Zakupy w tym miesiącu (UTC): ${common.tokens(bought)}.`,
    limit: 'Limit miesięczny',
    limitHint: 'Najwięcej żetonów, ile możesz kupić w miesiącu. Puste pole to brak limitu.',
    badLimit: 'Wpisz liczbę całkowitą do dziewięciu cyfr albo nic.',
    save: 'Zapisz limit',
    saved: 'Limit zapisany.',
    pauseFor: 'Wstrzymaj zakupy na',
    days: (n) => plural(n, { one: '# dzień', few: '# dni', other: '# dni' }),
    pause: 'Wstrzymaj zakupy',
    warning: (untilMs) => `Nie kupisz żetonów do ${common.moment(untilMs)}. Przerwę można wydłużyć, ale nigdy skrócić.`,
    paused: (untilMs) => `Zakupy są wstrzymane do ${common.moment(untilMs)}.`,
  },
};
