import type { Translation } from '../../language/translation';
import type { bots as english } from '../bots';
import { common } from './common';

export const bots: Translation<typeof english> = {
  title: 'Chiavi API e bot',
  contents: 'Lascia che un programma giochi o legga per te',
  lead: 'Una chiave API permette a un programma di usare questo account, nei limiti dei suoi permessi. Funziona anche con i programmi scritti per Lichess.',
  tokens: {
    title: 'Le tue chiavi API',
    none: 'Non hai chiavi API.',
    never: 'Mai usata.',
    used: (usedMs) => `Ultimo uso: ${common.day(Number(usedMs))}.`,
    readOnly: 'Sola lettura',
    revoke: 'Revoca',
    ask: (name) => `Revocare ${name}?`,
    warning: 'I programmi che la usano verranno disconnessi subito.',
  },
  make: {
    title: 'Nuova chiave API',
    name: 'A che cosa serve',
    scopes: 'Che cosa può fare, oltre a leggere',
    submit: 'Crea la chiave',
    needsName: 'Dalle un nome di 40 caratteri al massimo.',
    full: 'Hai già tutte le chiavi API consentite a un account. Prima revocane una.',
    shown: 'Copia ora questa chiave e tienila segreta. Non verrà più mostrata.',
    kept: 'L’ho copiata',
  },
  scopes: {
    'bot:play': 'Giocare come bot',
    'board:play': 'Giocare le tue mosse da un’altra app o da una scacchiera, senza motore',
    'challenge:read': 'Vedere le sfide',
    'challenge:write': 'Lanciare sfide e rispondere',
    'tournament:write': 'Creare tornei e iscriversi',
    'preference:write': 'Cambiare le impostazioni',
    'puzzle:read': 'Vedere i progressi nei problemi',
    'puzzle:write': 'Risolvere problemi',
  },
  bot: {
    title: 'Account di un bot',
    note: 'Solo un bot può giocare con un motore. Gioca su sfida o tramite link, mai partite classificate, e non partecipa ad abbinamento rapido, tornei o Turbo Live.',
    open: 'Diventa un bot',
    warning: 'Non si può annullare. L’account perde tutti i gettoni, anche quelli acquistati, ed è indicato ovunque come bot.',
    played: 'Può diventare un bot solo un account che non ha giocato partite e non ne sta aspettando.',
    is: 'Questo account è un bot.',
  },
  online: {
    title: 'Bot in linea',
  },
};
