import type { Translation } from '../../language/translation';
import type { play as english } from '../play';

const blurbs = {
  standard: '你熟悉的经典玩法',
  chess960: '底线棋子随机排列',
  four: '各自为战，比拼积分',
  'four-pairs': '对家搭档，先将杀者胜',
  wild: '双人，10 × 10棋盘',
  'wild-four': '各自为战，16 × 16棋盘',
  'wild-four-pairs': '两对搭档，16 × 16棋盘',
  'duel-chaos': '入门首选：四条直线，可献祭和交易',
  'duel-classic': '四条直线，普通走法',
  'conquest-chaos': '全副棋子，可献祭和交易',
  'conquest-classic': '全副棋子，普通走法',
  'brawl-chaos': '二对二，可献祭和交易',
  'brawl-classic': '二对二，普通走法',
  'siege-chaos': '一对二，可献祭和交易',
  'siege-classic': '一对二，普通走法',
};

export const play: Translation<typeof english> = {
  headline: '该你走了',
  quick: '快速配对',
  quickLead: '选好用时，与水平相近的对手过招。',
  ratedNeedsAccount: '排位对局需要账号。',
  ratedOnlyStandard: '只有计时的标准国际象棋计等级分。',
  otherPairing: 'Chess960或不计时',
  ways: '更多对弈方式',
  links: {
    computer: ['人机对弈', '六个房间，从学堂到猛兽'],
    friend: ['好友对弈', '发个链接，谁都能打开'],
    players: ['在线棋手', '向在线的人发起挑战'],
    correspondence: ['通讯棋', '每步可想几天'],
    tournaments: ['锦标赛', '坐满即赛、竞技场和瑞士制'],
    turbo: ['Turbo Live', '两队人马，投票下一盘棋'],
    practice: ['Turbo练习', '摸清众人的思路，再战首领'],
  },
  variants: '棋艺版',
  families: {
    chess: '标准玩法或Chess960：凭桌号加入、同机对弈，或挑战三档轻松难度。',
    four: '十字棋盘，四军混战。被将杀者化为石头，领先者戴上王冠。',
    wild: '狮鹫与飞马加入战阵，可双人或四人对弈。',
    chesstalt: '献祭棋子换取额外步数，或拿它们交易。先从Duel Chaos玩起。',
  },
  blurbs,
  diagram: (name) => `${name}的初始局面`,
  code: { title: '有桌号？', label: '桌号', join: '加入', watch: '观战', unknown: '没有这个桌号，请向桌主核实。', malformed: '桌号由五个字母组成。', full: '这桌已坐满，但你可以观战。' },
  top: { title: (speed) => `前十名：${speed}`, rank: '名次', player: '棋手', rating: '等级分', empty: '还没有人的等级分稳定下来，榜首虚位以待。' },
  paused: (until) => `你多次中途离开对局，排位配对暂停至${until}。休闲对局不受影响。`,
};
