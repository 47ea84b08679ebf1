import { formats } from '../../language/formats';
import type { Translation } from '../../language/translation';
import type { shell as english } from '../shell';

export const shell: Translation<typeof english> = {
  name: 'The Rookery',
  title: (screen) => `${screen} · Rookery`,
  motto: '天天有棋，应有尽有',
  edition: '本期共十五种玩法',
  sections: '栏目',
  skip: '跳到正文',
  leaveFocus: '退出专注模式',
  licences: '许可协议',
  tabs: { play: '对弈', puzzles: '谜题', school: '学堂', watch: '观战', profile: '我的' },
  connecting: '正在连接…',
  reconnecting: '正在重新连接…你的对局不会丢失。',
  reconnected: '已重新连接。',
  deleteAccount: '删除账号',
  signedOut: '此设备已退出登录，你现在是游客。可在“我的”中用恢复码重新登录。',
  notFound: '页面不存在',
  notFoundBody: '这个地址从未刊登过任何内容。',
  frontPage: '返回头版',
  failed: '暂停印刷',
  failedBody: '无法显示此页面。刷新通常就能解决，对局不会丢失。',
  reload: '刷新',
  age: {
    heading: '走第一步之前',
    why: '你的回答只在此设备上核对，不会保存，也不会发送。',
    year: '出生年份',
    month: '出生月份',
    monthName: formats('zh').month,
    choose: '请选择…',
    next: '继续',
    badYear: '请输入四位数的年份，如1994。',
    tooYoung: '还要再等等',
    tooYoungBody: 'Rookery面向年满13岁的棋手。期待到时与你相见。',
  },
};
