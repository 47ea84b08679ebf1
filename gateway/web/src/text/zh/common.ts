import { Speed } from '@protocol/table';
import { formats } from '../../language/formats';
import type { Translation } from '../../language/translation';
import type { common as english } from '../common';

const { number, moment, day, list } = formats('zh');

export const common: Translation<typeof english> = {
  number,
  moment,
  day,
  list,
  tokens: (n) => `${number(n)}枚代币`,
  level: (n) => `${n}级`,
  rating: (value, provisional) => `${value}${provisional ? '?' : ''}`,
  change: (n) => (n < 0 ? `−${number(-n)}` : `+${number(n)}`),
  guest: (tag) => `游客${tag}`,
  deletedPlayer: '已注销的棋手',
  you: '你',
  loading: '加载中…',
  tryAgain: '重试',
  cancel: '取消',
  close: '关闭',
  back: '返回',
  more: '显示更多',
  accept: '接受',
  decline: '拒绝',
  copy: '复制',
  copied: '已复制。',
  notCopied: '浏览器无法复制，请选中文字自行复制。',
  rated: '排位',
  casual: '休闲',
  speeds: {
    [Speed.UNSPECIFIED]: '不计时',
    [Speed.BULLET]: '超快棋',
    [Speed.BLITZ]: '闪电棋',
    [Speed.RAPID]: '快棋',
    [Speed.CLASSICAL]: '慢棋',
    [Speed.CORRESPONDENCE]: '通讯棋',
  },
};
