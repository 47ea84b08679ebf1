import type { Translation } from '../../language/translation';
import type { watch as english } from '../watch';

export const watch: Translation<typeof english> = {
  kicker: 'Regarder',
  title: 'La tribune de presse',
  lead: 'Les parties publiques en direct, et les derniers résultats.',
  game: 'Jeu',
  all: 'Tous les jeux',
  live: 'En cours',
  noneLive: 'Aucune partie publique n’est en cours.',
  results: 'Derniers résultats',
  noResults: 'Aucun résultat pour l’instant.',
  versus: (names) => names.join(' – '),
  position: 'La position actuelle',
};
