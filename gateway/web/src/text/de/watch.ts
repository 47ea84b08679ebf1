import type { Translation } from '../../language/translation';
import type { watch as english } from '../watch';

export const watch: Translation<typeof english> = {
  kicker: 'Zusehen',
  title: 'Die Pressetribüne',
  lead: 'Öffentliche Partien live und die neuesten Ergebnisse.',
  game: 'Spiel',
  all: 'Alle Spiele',
  live: 'Läuft gerade',
  noneLive: 'Gerade läuft keine öffentliche Partie.',
  results: 'Neueste Ergebnisse',
  noResults: 'Noch liegen keine Ergebnisse vor.',
  versus: (names) => names.join(' – '),
  position: 'Die aktuelle Stellung',
};
