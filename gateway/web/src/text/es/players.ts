import type { Translation } from '../../language/translation';
import { common } from './common';
import type { players as english } from '../players';

export const players: Translation<typeof english> = {
  kicker: 'Jugador',
  bot: 'Bot',
  closed: 'Cuenta cerrada',
  unknown: 'Nadie tiene ese apodo.',
  joined: (when) => `Alta: ${when}`,
  unrated: 'Aún no hay partidas puntuadas.',
  publicGames: 'Partidas públicas',
  record: (wins, draws, losses) => `Victorias: ${common.number(wins)}, tablas: ${common.number(draws)}, derrotas: ${common.number(losses)}.`,
  noGames: 'Aún no hay partidas públicas.',
  download: 'Descargar todas en PGN',
  everyGame: 'Todas las partidas que has terminado.',
  withheld: 'Estás jugando una partida, así que el archivo omite las evaluaciones de tus análisis.',
  find: {
    title: 'Buscar un jugador',
    lead: 'Consulta las puntuaciones y las partidas públicas de cualquiera.',
    label: 'Apodo',
    submit: 'Buscar',
    own: 'Ver tu propia página',
  },
};
