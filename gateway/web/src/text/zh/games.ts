import { ComputerRoom, Level } from '@protocol/table';
import { formats } from '../../language/formats';
import type { Translation } from '../../language/translation';
import type { games as english } from '../games';

const { number } = formats('zh');

export const games: Translation<typeof english> = {
  families: { chess: '国际象棋', four: 'Four Stressed', wild: 'Wild Stressed', chesstalt: 'Chesstalt' },
  variants: {
    standard: '国际象棋',
    chess960: 'Chess960',
    four: 'Four Stressed',
    'four-pairs': 'Four Stressed组队',
    wild: 'Wild Stressed',
    'wild-four': 'Wild四人',
    'wild-four-pairs': 'Wild组队',
    'duel-chaos': 'Duel Chaos',
    'duel-classic': 'Duel Classic',
    'conquest-chaos': 'Conquest Chaos',
    'conquest-classic': 'Conquest Classic',
    'brawl-chaos': 'Brawl Chaos',
    'brawl-classic': 'Brawl Classic',
    'siege-chaos': 'Siege Chaos',
    'siege-classic': 'Siege Classic',
  },
  levels: { [Level.UNSPECIFIED]: '空位', [Level.EASY]: '简单', [Level.TRICKY]: '刁钻', [Level.SHARP]: '犀利', [Level.STOCKFISH]: '电脑' },
  rooms: {
    [ComputerRoom.UNSPECIFIED]: '',
    [ComputerRoom.SCHOOL]: '学堂',
    [ComputerRoom.CAFE]: '咖啡馆',
    [ComputerRoom.CLUB]: '俱乐部',
    [ComputerRoom.TOURNAMENT]: '赛场',
    [ComputerRoom.GRANDMASTER]: '特级大师',
    [ComputerRoom.BEAST]: '猛兽',
  },
  computer: (level) => `电脑（${level}）`,
  openSeat: '空位',
  clock: (minutes, seconds) => `${number(minutes)}+${seconds}`,
  days: (n) => `每步${n}天`,
  perMove: (seconds) => (seconds > 60 ? `每步${number(seconds / 60)}分钟` : `每步${seconds}秒`),
  noClock: '不计时',
  noCrown: '无王冠',
  draw: '和棋',
  wins: (names) => `${names}获胜`,
  reasons: {
    checkmate: '将杀。',
    stalemate: '逼和（无子可动）。',
    resignation: '一方认输。',
    repetition: '同一局面出现三次。',
    'fifty-moves': '双方各走五十步，未吃子也未动兵。',
    'insufficient-material': '子力不足，无法将杀。',
    'lone-king': '一方只剩孤王。',
    'king-captured': '王被吃掉。',
    'last-king': '只剩一个王时，按分数定胜负。',
    'round-limit': '150轮已全部下完。',
    timeout: '超时。',
    abandoned: '有棋手离开了对局。',
    'no-show': '有棋手未走第一步。',
    agreement: '双方同意。',
    'action-limit': '对局已达2,000次操作。',
  },
  winReasons: {
    stalemate: '逼和后按子力定胜负。',
    'round-limit': '150轮下完，按分数定胜负。',
  },
};
