import type { Translation } from '../../language/translation';
import { common } from './common';
import type { players as english } from '../players';

export const players: Translation<typeof english> = {
  kicker: 'Spieler',
  bot: 'Bot',
  closed: 'Geschlossenes Konto',
  unknown: 'Niemand hat diesen Spielernamen.',
  joined: (when) => `Dabei seit ${when}`,
  unrated: 'Noch keine gewertete Partie.',
  publicGames: 'Öffentliche Partien',
  record: (wins, draws, losses) => `${common.number(wins)} gewonnen, ${common.number(draws)} remis, ${common.number(losses)} verloren.`,
  noGames: 'Noch keine öffentliche Partie.',
  download: 'Alle als PGN herunterladen',
  everyGame: 'Alle Partien, die du beendet hast.',
  withheld: 'Du spielst gerade eine Partie, deshalb fehlen in der Datei die Bewertungen deiner Analysen.',
  find: {
    title: 'Spieler suchen',
    lead: 'Sieh dir Wertungen und öffentliche Partien anderer an.',
    label: 'Spielername',
    submit: 'Suchen',
    own: 'Deine eigene Seite ansehen',
  },
};
