import { TokenReason } from '@protocol/wallet';
import { formats } from '../../language/formats';
import type { Translation } from '../../language/translation';
import type { tokens as english } from '../tokens';
import { common } from './common';

const { plural } = formats('fr');

export const tokens: Translation<typeof english> = {
  title: 'Jetons',
  lead: 'Les jetons n’ont aucune valeur monétaire, et ne passent jamais d’un joueur à l’autre.',
  earned: 'Gagnés',
  earnedNote: 'Ils paient tout.',
  bought: 'Achetés',
  boughtNote: 'Seulement pour les échiquiers et les inscriptions à Turbo Live, où ils partent en premier.',
  claim: 'Réclamer 200 jetons',
  nextClaim: (left) => `200 de plus dans ${left}`,
  winningsLeft: (left, resetMs) => `Les salles de l’ordinateur peuvent encore vous rapporter ${common.tokens(left)} avant le ${common.moment(resetMs)}.`,
  history: {
    title: 'Historique',
    what: 'Motif',
    change: 'Variation',
    balance: 'Solde',
    boughtPart: (change) => `achetés : ${common.change(change)}`,
    reasons: {
      [TokenReason.UNSPECIFIED]: 'Autre',
      [TokenReason.WELCOME]: 'Cadeau de bienvenue',
      [TokenReason.CLAIM]: 'Jetons gratuits',
      [TokenReason.PURCHASE]: 'Achat',
      [TokenReason.BOARD]: 'Échiquier',
      [TokenReason.ENTRY]: 'Inscription',
      [TokenReason.TOP_UP]: 'Recave',
      [TokenReason.BECAME_BOT]: 'Passage en bot',
      [TokenReason.DELETION]: 'Compte supprimé',
      [TokenReason.REFUND]: 'Remboursement',
      [TokenReason.WINNINGS]: 'Gains',
      [TokenReason.CORRECTION]: 'Correction',
    },
    places: { table: 'une partie', tournament: 'un tournoi', room: 'Turbo Live' },
  },
  controls: {
    title: 'Contrôle des dépenses',
    thisMonth: (bought) => `Vous avez acheté ${common.tokens(bought)} ce mois-ci (UTC).`,
    limit: 'Limite mensuelle',
    limitHint: 'Le maximum de jetons que vous pouvez acheter par mois. Laissez vide pour ne pas limiter.',
    badLimit: 'Saisissez un nombre entier de neuf chiffres au plus, ou rien.',
    save: 'Enregistrer la limite',
    saved: 'Votre limite est enregistrée.',
    pauseFor: 'Suspendre les achats pendant',
    days: (n) => plural(n, { one: '# jour', other: '# jours' }),
    pause: 'Suspendre les achats',
    warning: (untilMs) => `Vous ne pourrez plus acheter de jetons jusqu’au ${common.moment(untilMs)}. Une suspension peut être prolongée, jamais raccourcie.`,
    paused: (untilMs) => `Les achats sont suspendus jusqu’au ${common.moment(untilMs)}.`,
  },
};
