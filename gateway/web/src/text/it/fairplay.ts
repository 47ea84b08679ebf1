import { ReportReason } from '@protocol/player';
import type { Translation } from '../../language/translation';
import type { fairPlay as english } from '../fairplay';

export const fairPlay: Translation<typeof english> = {
  open: (name) => `Segnala o blocca ${name}`,
  reason: 'Quale regola del gioco leale è stata violata?',
  reasons: {
    [ReportReason.OUTSIDE_HELP]: 'Ha usato un motore, un database o altri aiuti',
    [ReportReason.SEVERAL_ACCOUNTS]: 'Ha più di un account',
    [ReportReason.ABUSE]: 'Ha offeso qualcuno',
  },
  report: 'Invia segnalazione',
  reported: 'Grazie. Una persona esaminerà la tua segnalazione.',
  unsafe: 'Se qualcuno ti ha fatto sentire in pericolo, qui trovi dei consigli.',
  block: 'Blocca',
  blockEffect: 'Il blocco impedisce le sfide tra voi, e l’abbinamento rapido vi terrà separati.',
  blocked: (name) => `Hai bloccato ${name}.`,
};
