import type { Translation } from '../../language/translation';
import { common } from './common';
import type { players as english } from '../players';

export const players: Translation<typeof english> = {
  kicker: 'Giocatore',
  bot: 'Bot',
  closed: 'Account chiuso',
  unknown: 'Nessuno ha questo nickname.',
  joined: (when) => `Iscrizione: ${when}`,
  unrated: 'Ancora nessuna partita classificata.',
  publicGames: 'Partite pubbliche',
  record: (wins, draws, losses) => `Vinte: ${common.number(wins)}, patte: ${common.number(draws)}, perse: ${common.number(losses)}.`,
  noGames: 'Ancora nessuna partita pubblica.',
  download: 'Scarica tutte in PGN',
  everyGame: 'Tutte le partite che hai concluso.',
  withheld: 'Stai giocando una partita, quindi il file omette le valutazioni delle tue analisi.',
  find: {
    title: 'Cerca un giocatore',
    lead: 'Guarda i punteggi e le partite pubbliche di chiunque.',
    label: 'Nickname',
    submit: 'Cerca',
    own: 'Vedi la tua pagina',
  },
};
