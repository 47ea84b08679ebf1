import { formats } from '../../language/formats';
import type { Translation } from '../../language/translation';
import type { events as english } from '../events';
import { common } from './common';

const { number } = formats('zh');

export const events: Translation<typeof english> = {
  price: (tokens) => (tokens ? common.tokens(tokens) : '免费'),
  minutes: (ms) => (ms < 60_000 ? `${number(ms / 1000)}秒` : `${number(Math.round(ms / 6000) / 10)}分钟`),
  days: (n) => `${n}天`,
  startsIn: (left) => `${left}后开始`,
  underWay: '进行中',
  open: '打开',
  rank: '名次',
  player: '棋手',
  points: '积分',
  previous: '上一页',
  next: '下一页',
  range: (from, to, of) => `第${number(from)}–${number(to)}名，共${number(of)}名`,
  needsAccount: '注册账号即可参加',
  balance: (tokens) => `你有${tokens}可用。`,
};
