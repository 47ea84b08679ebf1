import { TokenReason } from '@protocol/wallet';
import { formats } from '../../language/formats';
import type { Translation } from '../../language/translation';
import type { tokens as english } from '../tokens';
import { common } from './common';

const { plural } = formats('it');

export const tokens: Translation<typeof english> = {
  title: 'Gettoni',
  lead: 'I gettoni non hanno valore in denaro e non passano mai da un giocatore all’altro.',
  earned: 'Guadagnati',
  earnedNote: 'Pagano tutto.',
  bought: 'Acquistati',
  boughtNote: 'Solo per scacchiere e ingressi a Turbo Live, dove si spendono per primi.',
  claim: 'Riscuoti 200 gettoni gratis',
  nextClaim: (left) => `Altri 200 tra ${left}`,
  winningsLeft: (left, resetMs) => `Le sale del computer possono darti ancora ${common.tokens(left)} in vincite entro il giorno ${common.moment(resetMs)}.`,
  history: {
    title: 'Cronologia',
    what: 'Causale',
    change: 'Variazione',
    balance: 'Saldo',
    boughtPart: (change) => `acquistati: ${common.change(change)}`,
    reasons: {
      [TokenReason.UNSPECIFIED]: 'Altro',
      [TokenReason.WELCOME]: 'Regalo di benvenuto',
      [TokenReason.CLAIM]: 'Gettoni gratis',
      [TokenReason.PURCHASE]: 'Acquisto',
      [TokenReason.BOARD]: 'Scacchiera',
      [TokenReason.ENTRY]: 'Ingresso',
      [TokenReason.TOP_UP]: 'Rientro',
      [TokenReason.BECAME_BOT]: 'Trasformazione in bot',
      [TokenReason.DELETION]: 'Account eliminato',
      [TokenReason.REFUND]: 'Rimborso',
      [TokenReason.WINNINGS]: 'Vincite',
      [TokenReason.CORRECTION]: 'Correzione',
    },
    places: { table: 'una partita', tournament: 'un torneo', room: 'Turbo Live' },
  },
  controls: {
    title: 'Controllo della spesa',
    thisMonth: (bought) => `Questo mese (UTC) hai acquistato ${common.tokens(bought)}.`,
    limit: 'Limite mensile',
    limitHint: 'Il massimo di gettoni che puoi acquistare in un mese. Lascia vuoto per non avere limiti.',
    badLimit: 'Inserisci un numero intero fino a nove cifre, o niente.',
    save: 'Salva il limite',
    saved: 'Limite salvato.',
    pauseFor: 'Sospendi gli acquisti per',
    days: (n) => plural(n, { one: '# giorno', other: '# giorni' }),
    pause: 'Sospendi gli acquisti',
    warning: (untilMs) => `Non potrai acquistare gettoni fino al giorno ${common.moment(untilMs)}. Una sospensione si può allungare, mai accorciare.`,
    paused: (untilMs) => `Gli acquisti sono sospesi fino al giorno ${common.moment(untilMs)}.`,
  },
};
