import type { Translation } from '../../language/translation';
import type { intro as english } from '../intro';

export const intro: Translation<typeof english> = {
  name: 'Intro',
  skip: 'Saltar la intro',
  music: 'Música',
  listen: 'Ver con música',
};
