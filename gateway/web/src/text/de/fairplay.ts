import { ReportReason } from '@protocol/player';
import type { Translation } from '../../language/translation';
import type { fairPlay as english } from '../fairplay';

export const fairPlay: Translation<typeof english> = {
  open: (name) => `${name} melden oder blockieren`,
  reason: 'Welche Fairplay-Regel wurde verletzt?',
  reasons: {
    [ReportReason.OUTSIDE_HELP]: 'Hat eine Engine, Datenbank oder andere Hilfe benutzt',
    [ReportReason.SEVERAL_ACCOUNTS]: 'Hat mehr als ein Konto',
    [ReportReason.ABUSE]: 'War beleidigend',
  },
  report: 'Meldung senden',
  reported: 'Danke. Ein Mensch wird sich deine Meldung ansehen.',
  unsafe: 'Wenn du dich wegen jemandem unsicher fühlst, findest du hier Rat.',
  block: 'Blockieren',
  blockEffect: 'Blockieren verhindert Herausforderungen zwischen euch, und die schnelle Paarung hält euch getrennt.',
  blocked: (name) => `${name} ist blockiert.`,
};
