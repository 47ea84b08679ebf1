import type { Translation } from '../../language/translation';
import type { watch as english } from '../watch';

export const watch: Translation<typeof english> = {
  kicker: 'Ver',
  title: 'La tribuna de prensa',
  lead: 'Partidas públicas en directo y los últimos resultados.',
  game: 'Juego',
  all: 'Todos los juegos',
  live: 'En juego',
  noneLive: 'Ahora no hay ninguna partida pública en juego.',
  results: 'Últimos resultados',
  noResults: 'Aún no ha llegado ningún resultado.',
  versus: (names) => names.join(' – '),
  position: 'La posición actual',
};
