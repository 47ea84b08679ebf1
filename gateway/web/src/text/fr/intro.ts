import type { Translation } from '../../language/translation';
import type { intro as english } from '../intro';

export const intro: Translation<typeof english> = {
  name: 'Intro',
  skip: 'Passer l’intro',
  music: 'Musique',
  listen: 'Lancer en musique',
};
