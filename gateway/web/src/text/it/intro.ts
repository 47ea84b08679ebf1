import type { Translation } from '../../language/translation';
import type { intro as english } from '../intro';

export const intro: Translation<typeof english> = {
  name: 'Intro',
  skip: 'Salta l’intro',
  music: 'Musica',
  listen: 'Guarda con la musica',
};
