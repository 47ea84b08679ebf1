import { ReportReason } from '@protocol/player';

export const fairPlay = {
  open: (name: string) => `Report or block ${name}`,
  reason: 'Which rule of fair play was broken?',
  reasons: {
    [ReportReason.OUTSIDE_HELP]: 'Used an engine, a database or other help',
    [ReportReason.SEVERAL_ACCOUNTS]: 'Has more than one account',
    [ReportReason.ABUSE]: 'Was abusive',
  },
  report: 'Send report',
  reported: 'Thank you. A person will look at your report.',
  unsafe: 'If somebody has made you feel unsafe, there is advice here.',
  block: 'Block',
  blockEffect: 'Blocking stops challenges between you, and quick pairing will keep you apart.',
  blocked: (name: string) => `${name} is blocked.`,
};
