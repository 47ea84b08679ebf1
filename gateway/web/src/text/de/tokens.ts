import { TokenReason } from '@protocol/wallet';
import { formats } from '../../language/formats';
import type { Translation } from '../../language/translation';
import type { tokens as english } from '../tokens';
import { common } from './common';

const { plural } = formats('de');

export const tokens: Translation<typeof english> = {
  title: 'Token',
  lead: 'Token haben keinen Geldwert und wechseln nie zwischen Spielern.',
  earned: 'Verdient',
  earnedNote: 'Damit zahlst du alles.',
  bought: 'Gekauft',
  boughtNote: 'Nur für Bretter und Startgeld bei Turbo Live; dort werden sie zuerst verbraucht.',
  claim: '200 Gratis-Token abholen',
  nextClaim: (left) => `Die nächsten 200 in ${left}`,
  winningsLeft: (left, resetMs) => `In den Räumen des Computers kannst du bis ${common.moment(resetMs)} noch ${common.tokens(left)} gewinnen.`,
  history: {
    title: 'Verlauf',
    what: 'Vorgang',
    change: 'Änderung',
    balance: 'Stand',
    boughtPart: (change) => `${common.change(change)} gekaufte`,
    reasons: {
      [TokenReason.UNSPECIFIED]: 'Sonstiges',
      [TokenReason.WELCOME]: 'Startgeschenk',
      [TokenReason.CLAIM]: 'Gratis-Token',
      [TokenReason.PURCHASE]: 'Kauf',
      [TokenReason.BOARD]: 'Brett',
      [TokenReason.ENTRY]: 'Startgeld',
      [TokenReason.TOP_UP]: 'Wiedereinstieg',
      [TokenReason.BECAME_BOT]: 'Zum Bot geworden',
      [TokenReason.DELETION]: 'Konto gelöscht',
      [TokenReason.REFUND]: 'Erstattung',
      [TokenReason.WINNINGS]: 'Gewinn',
      [TokenReason.CORRECTION]: 'Korrektur',
    },
    places: { table: 'eine Partie', tournament: 'ein Turnier', room: 'Turbo Live' },
  },
  controls: {
    title: 'Ausgabenkontrolle',
    thisMonth: (bought) => `Du hast in diesem Monat (UTC) ${common.tokens(bought)} gekauft.`,
    limit: 'Monatslimit',
    limitHint: 'So viele Token kannst du im Monat höchstens kaufen. Leer heißt: kein Limit.',
    badLimit: 'Gib eine ganze Zahl mit bis zu neun Ziffern ein oder nichts.',
    save: 'Limit speichern',
    saved: 'Dein Limit ist gespeichert.',
    pauseFor: 'Käufe pausieren für',
    days: (n) => plural(n, { one: '# Tag', other: '# Tage' }),
    pause: 'Käufe pausieren',
    warning: (untilMs) => `Bis ${common.moment(untilMs)} kannst du keine Token kaufen. Eine Pause lässt sich verlängern, aber nie verkürzen.`,
    paused: (untilMs) => `Käufe sind bis ${common.moment(untilMs)} pausiert.`,
  },
};
