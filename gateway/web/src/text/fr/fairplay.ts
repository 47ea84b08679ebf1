import { ReportReason } from '@protocol/player';
import type { Translation } from '../../language/translation';
import type { fairPlay as english } from '../fairplay';

export const fairPlay: Translation<typeof english> = {
  open: (name) => `Signaler ou bloquer ${name}`,
  reason: 'Quelle règle du fair-play a été enfreinte ?',
  reasons: {
    [ReportReason.OUTSIDE_HELP]: 'Moteur, base de données ou autre aide',
    [ReportReason.SEVERAL_ACCOUNTS]: 'Plusieurs comptes',
    [ReportReason.ABUSE]: 'Comportement injurieux',
  },
  report: 'Signaler',
  reported: 'Merci. Une personne examinera votre signalement.',
  unsafe: 'Si vous ne vous sentez pas en sécurité à cause de quelqu’un, voici des conseils.',
  block: 'Bloquer',
  blockEffect: 'Le blocage empêche les défis entre vous, et l’appariement rapide ne vous opposera plus.',
  blocked: (name) => `Vous avez bloqué ${name}.`,
};
