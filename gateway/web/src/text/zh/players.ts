import type { Translation } from '../../language/translation';
import { common } from './common';
import type { players as english } from '../players';

export const players: Translation<typeof english> = {
  kicker: '棋手',
  bot: '机器人',
  closed: '已关闭的账号',
  unknown: '没有人使用这个昵称。',
  joined: (when) => `注册于${when}`,
  unrated: '还没有排位对局。',
  publicGames: '公开对局',
  record: (wins, draws, losses) => `${common.number(wins)}胜，${common.number(draws)}和，${common.number(losses)}负。`,
  noGames: '还没有公开对局。',
  download: '下载全部PGN',
  everyGame: '你完成的所有对局。',
  withheld: '你正在对局，因此文件不含复盘的引擎分析。',
  find: {
    title: '查找棋手',
    lead: '查看任何棋手的等级分和公开对局。',
    label: '昵称',
    submit: '查找',
    own: '查看你的主页',
  },
};
