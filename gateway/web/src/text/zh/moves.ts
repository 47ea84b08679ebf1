import type { Translation } from '../../language/translation';
import type { moves as english } from '../moves';

export const moves: Translation<typeof english> = {
  letters: { K: '王', Q: '后', R: '车', B: '象', N: '马', P: '兵', G: '鹫', S: '飞' },
  spoken: {
    to: (piece, square) => `${piece}${square}`,
    takes: (piece, square) => `${piece}吃${square}`,
    from: (piece, square) => `${square}的${piece}`,
    promotes: (move, piece) => `${move}，升变为${piece}`,
    short: '短易位',
    long: '长易位',
    check: (move) => `${move}，将军`,
    mate: (move) => `${move}，将杀`,
    by: (army, move) => `${army}：${move}`,
  },
  captions: { check: '将军！', mate: '将杀！', lastSeconds: '还剩十秒！' },
  log: '实时着法',
};
