import type { Translation } from '../../language/translation';
import { common } from './common';
import type { players as english } from '../players';

export const players: Translation<typeof english> = {
  kicker: 'Gracz',
  bot: 'Bot',
  closed: 'Konto zamknięte',
  unknown: 'Nikt nie ma takiego pseudonimu.',
  joined: (when) => `Konto od: ${when}`,
  unrated: 'Brak jeszcze partii rankingowych.',
  publicGames: 'Partie publiczne',
  record: (wins, draws, losses) => `Wygrane: ${common.number(wins)}, remisy: ${common.number(draws)}, przegrane: ${common.number(losses)}.`,
  noGames: 'Brak jeszcze partii publicznych.',
  download: 'Pobierz wszystkie jako PGN',
  everyGame: 'Wszystkie twoje zakończone partie.',
  withheld: 'Trwa twoja partia, więc plik pomija oceny z twoich analiz.',
  find: {
    title: 'Znajdź gracza',
    lead: 'Zobacz rankingi i publiczne partie dowolnego gracza.',
    label: 'Pseudonim',
    submit: 'Szukaj',
    own: 'Zobacz swoją stronę',
  },
};
