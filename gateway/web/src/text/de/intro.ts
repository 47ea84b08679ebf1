import type { Translation } from '../../language/translation';
import type { intro as english } from '../intro';

export const intro: Translation<typeof english> = {
  name: 'Intro',
  skip: 'Intro überspringen',
  music: 'Musik',
  listen: 'Mit Musik abspielen',
};
