import type { Translation } from '../../language/translation';
import type { intro as english } from '../intro';

export const intro: Translation<typeof english> = {
  name: '片头',
  skip: '跳过片头',
  music: '音乐',
  listen: '带音乐播放',
};
