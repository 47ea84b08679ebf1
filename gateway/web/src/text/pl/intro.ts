import type { Translation } from '../../language/translation';
import type { intro as english } from '../intro';

export const intro: Translation<typeof english> = {
  name: 'Intro',
  skip: 'Pomiń intro',
  music: 'Muzyka',
  listen: 'Odtwórz z muzyką',
};
