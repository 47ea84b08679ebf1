import { ReportReason } from '@protocol/player';
import type { Translation } from '../../language/translation';
import type { fairPlay as english } from '../fairplay';

export const fairPlay: Translation<typeof english> = {
  open: (name) => `举报或屏蔽${name}`,
  reason: '对方违反了哪条公平竞赛规则？',
  reasons: {
    [ReportReason.OUTSIDE_HELP]: '使用引擎、数据库或其他帮助',
    [ReportReason.SEVERAL_ACCOUNTS]: '拥有多个账号',
    [ReportReason.ABUSE]: '辱骂他人',
  },
  report: '提交举报',
  reported: '谢谢，你的举报将由人工审核。',
  unsafe: '如果有人让你感到不安全，可在这里查看建议。',
  block: '屏蔽',
  blockEffect: '屏蔽后你们无法互相挑战，快速配对也不会把你们配在一起。',
  blocked: (name) => `已屏蔽${name}。`,
};
