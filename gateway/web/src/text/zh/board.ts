import type { Translation } from '../../language/translation';
import type { board as english } from '../board';

export const board: Translation<typeof english> = {
  name: '棋盘',
  keys: '用方向键在格子间移动。按回车键拿起或放下棋子，按Esc键取消。',
  pieces: { K: '王', Q: '后', R: '车', B: '象', N: '马', P: '兵', G: '狮鹫', S: '飞马' },
  armies: {
    white: '白方',
    black: '黑方',
    spades: '黑桃',
    hearts: '红心',
    diamonds: '方块',
    clubs: '梅花',
    white1: '白方1',
    white2: '白方2',
    black1: '黑方1',
    black2: '黑方2',
    solo: '独行方',
    team1: '联队1',
    team2: '联队2',
    stone: '石化',
  },
  piece: (army, piece) => `${army}的${piece}`,
  frozen: '已冻结',
  crowned: '戴着王冠',
  inCheck: '被将军',
  reachable: '可选',
  promote: '升变为',
};
