import type { Translation } from '../../language/translation';
import type { watch as english } from '../watch';

export const watch: Translation<typeof english> = {
  kicker: 'Oglądaj',
  title: 'Loża prasowa',
  lead: 'Publiczne partie na żywo i najnowsze wyniki.',
  game: 'Gra',
  all: 'Wszystkie gry',
  live: 'W toku',
  noneLive: 'Nie toczy się teraz żadna publiczna partia.',
  results: 'Najnowsze wyniki',
  noResults: 'Nie ma jeszcze wyników.',
  versus: (names) => names.join(' – '),
  position: 'Bieżąca pozycja',
};
