import type { Translation } from '../../language/translation';
import type { watch as english } from '../watch';

export const watch: Translation<typeof english> = {
  kicker: '观战',
  title: '记者席',
  lead: '正在进行的公开对局和最新战果。',
  game: '玩法',
  all: '全部玩法',
  live: '进行中',
  noneLive: '目前没有进行中的公开对局。',
  results: '最新战果',
  noResults: '还没有战果。',
  versus: (names) => names.join(' 对 '),
  position: '当前局面',
};
