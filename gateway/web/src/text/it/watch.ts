import type { Translation } from '../../language/translation';
import type { watch as english } from '../watch';

export const watch: Translation<typeof english> = {
  kicker: 'Guarda',
  title: 'La tribuna stampa',
  lead: 'Le partite pubbliche in diretta e gli ultimi risultati.',
  game: 'Gioco',
  all: 'Tutti i giochi',
  live: 'In corso',
  noneLive: 'Al momento non c’è nessuna partita pubblica in corso.',
  results: 'Ultimi risultati',
  noResults: 'Non è ancora arrivato nessun risultato.',
  versus: (names) => names.join(' – '),
  position: 'La posizione attuale',
};
