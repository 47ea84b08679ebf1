import { formats } from '../../language/formats';
import type { Translation } from '../../language/translation';
import type { shell as english } from '../shell';

const { month } = formats('it');

export const shell: Translation<typeof english> = {
  motto: 'Tutti gli scacchi, tutti i giorni',
  edition: 'Quindici giochi in questa edizione',
  sections: 'Sezioni',
  skip: 'Vai al contenuto',
  leaveFocus: 'Esci dalla modalità concentrazione',
  licences: 'Licenze',
  pages: { terms: 'Condizioni', safety: 'Sicurezza', support: 'Assistenza' },
  tabs: { play: 'Gioca', puzzles: 'Problemi', school: 'Scuola', watch: 'Guarda', profile: 'Profilo' },
  connecting: 'Connessione…',
  reconnecting: 'Riconnessione… Le tue partite sono al sicuro.',
  reconnected: 'Connessione ristabilita.',
  deleteAccount: 'Elimina un account',
  signedOut: 'Questo dispositivo è stato disconnesso, quindi ora sei un ospite. Puoi rientrare da Profilo con il codice di recupero.',
  deleted: 'Questo account è stato eliminato, quindi ora sei un ospite. Non si può recuperare.',
  closed: 'Questo account è stato chiuso per violazione del fair play, quindi ora sei un ospite.',
  suspended: (until) => `Il tuo account è sospeso fino al giorno ${until}.`,
  notFound: 'Pagina non trovata',
  notFoundBody: 'A questo indirizzo non è mai stato stampato nulla.',
  frontPage: 'Alla prima pagina',
  failed: 'Fermate le rotative',
  failedBody: 'Impossibile mostrare questa pagina. Di solito basta ricaricarla, e non si perde nessuna partita.',
  reload: 'Ricarica',
  age: {
    heading: 'Prima della tua prima mossa',
    why: 'La risposta viene controllata su questo dispositivo. Non è né conservata né inviata.',
    year: 'Anno di nascita',
    month: 'Mese di nascita',
    monthName: month,
    choose: 'Scegli…',
    next: 'Continua',
    badYear: 'Inserisci l’anno con quattro cifre, per esempio 1994.',
    tooYoung: 'Non ancora',
    tooYoungBody: (site) => `${site} è per giocatori dai 13 anni in su. Ti aspettiamo quando li avrai compiuti.`,
  },
};
