import { TokenReason } from '@protocol/wallet';
import type { Translation } from '../../language/translation';
import type { tokens as english } from '../tokens';
import { common } from './common';

export const tokens: Translation<typeof english> = {
  title: '代币',
  lead: '代币没有现金价值，也不能在棋手之间转让。',
  earned: '赚得',
  earnedNote: '可用于任何用途。',
  bought: '购得',
  boughtNote: '仅用于棋盘和Turbo Live报名费，且优先扣除。',
  claim: '领取200枚免费代币',
  nextClaim: (left) => `${left}后可再领200枚`,
  winningsLeft: (left, resetMs) => `在${common.moment(resetMs)}之前，你还能从电脑房间赢得${common.tokens(left)}。`,
  history: {
    title: '明细',
    what: '项目',
    change: '变动',
    balance: '余额',
    boughtPart: (change) => `购得部分${common.change(change)}`,
    reasons: {
      [TokenReason.UNSPECIFIED]: '其他',
      [TokenReason.WELCOME]: '新人礼',
      [TokenReason.CLAIM]: '免费领取',
      [TokenReason.PURCHASE]: '购买',
      [TokenReason.BOARD]: '棋盘',
      [TokenReason.ENTRY]: '报名费',
      [TokenReason.TOP_UP]: '复活',
      [TokenReason.BECAME_BOT]: '转为机器人',
      [TokenReason.DELETION]: '账号已删除',
      [TokenReason.REFUND]: '退款',
      [TokenReason.WINNINGS]: '奖金',
      [TokenReason.CORRECTION]: '更正',
    },
    places: { table: '对局', tournament: '锦标赛', room: 'Turbo Live' },
  },
  controls: {
    title: '消费管理',
    thisMonth: (bought) => `你本月（UTC）已购买${common.tokens(bought)}。`,
    limit: '每月限额',
    limitHint: '每月最多可购买的代币数。留空表示不限。',
    badLimit: '请输入不超过九位的整数，或留空。',
    save: '保存限额',
    saved: '限额已保存。',
    pauseFor: '暂停购买时长',
    days: (n) => `${n}天`,
    pause: '暂停购买',
    warning: (untilMs) => `在${common.moment(untilMs)}之前你将无法购买代币。暂停只能延长，不能缩短。`,
    paused: (untilMs) => `购买已暂停至${common.moment(untilMs)}。`,
  },
};
