import { ReportReason } from '@protocol/player';
import type { Translation } from '../../language/translation';
import type { fairPlay as english } from '../fairplay';

export const fairPlay: Translation<typeof english> = {
  open: (name) => `Zgłoś lub zablokuj: ${name}`,
  reason: 'Którą zasadę fair play złamano?',
  reasons: {
    [ReportReason.OUTSIDE_HELP]: 'Korzystanie z silnika, bazy lub innej pomocy',
    [ReportReason.SEVERAL_ACCOUNTS]: 'Więcej niż jedno konto',
    [ReportReason.ABUSE]: 'Obraźliwe zachowanie',
  },
  report: 'Wyślij zgłoszenie',
  reported: 'Dziękujemy. Zgłoszenie sprawdzi człowiek.',
  unsafe: 'Jeśli przez kogoś nie czujesz się bezpiecznie, tu znajdziesz porady.',
  block: 'Zablokuj',
  blockEffect: 'Blokada wyłącza wyzwania między wami, a szybkie kojarzenie was nie połączy.',
  blocked: (name) => `Zablokowano: ${name}.`,
};
