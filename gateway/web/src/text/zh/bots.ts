import type { Translation } from '../../language/translation';
import type { bots as english } from '../bots';
import { common } from './common';

export const bots: Translation<typeof english> = {
  title: 'API密钥与机器人',
  contents: '让程序替你对弈或读取数据',
  lead: 'API密钥可让程序在其权限范围内使用此账号。为Lichess编写的程序也可以使用。',
  tokens: {
    title: '你的API密钥',
    none: '你还没有API密钥。',
    never: '从未使用。',
    used: (usedMs) => `最近使用：${common.day(Number(usedMs))}。`,
    readOnly: '只读',
    revoke: '撤销',
    ask: (name) => `撤销${name}？`,
    warning: '使用它的程序将立即断开连接。',
  },
  make: {
    title: '新建API密钥',
    name: '用途',
    scopes: '除读取外的权限',
    submit: '创建密钥',
    needsName: '请起一个不超过40个字符的名称。',
    full: '你的API密钥数量已达上限。请先撤销一个。',
    shown: '请立即复制此密钥并妥善保密。它不会再次显示。',
    kept: '我已复制',
  },
  scopes: {
    'bot:play': '以机器人身份对弈',
    'board:play': '通过其他应用或棋盘走你自己的棋，不得使用引擎',
    'challenge:read': '查看挑战',
    'challenge:write': '发起和回应挑战',
    'tournament:write': '创建和参加锦标赛',
    'preference:write': '更改设置',
    'puzzle:read': '查看解题进度',
    'puzzle:write': '解题',
  },
  bot: {
    title: '机器人账号',
    note: '只有机器人可以使用引擎对弈。它只能通过挑战或链接对弈，从不计等级分，也不能参加快速配对、锦标赛或Turbo Live。',
    open: '成为机器人',
    warning: '此操作无法撤销。账号将失去全部代币（包括购买的），并在各处标记为机器人。',
    played: '只有从未下过棋、也没有在等待对局的账号才能成为机器人。',
    is: '此账号是机器人。',
  },
  online: {
    title: '在线机器人',
  },
};
