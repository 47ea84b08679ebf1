import type { Translation } from '../../language/translation';
import { common } from './common';
import type { players as english } from '../players';

export const players: Translation<typeof english> = {
  kicker: 'Joueur',
  bot: 'Bot',
  closed: 'Compte fermé',
  unknown: 'Personne n’a ce pseudo.',
  joined: (when) => `Inscription : ${when}`,
  unrated: 'Pas encore de partie classée.',
  publicGames: 'Parties publiques',
  record: (wins, draws, losses) => `Victoires : ${common.number(wins)}, nulles : ${common.number(draws)}, défaites : ${common.number(losses)}.`,
  noGames: 'Pas encore de partie publique.',
  download: 'Tout télécharger en PGN',
  everyGame: 'Toutes les parties que vous avez terminées.',
  withheld: 'Vous êtes en pleine partie, le fichier omet donc les évaluations de vos analyses.',
  find: {
    title: 'Trouver un joueur',
    lead: 'Consultez les classements et les parties publiques de chacun.',
    label: 'Pseudo',
    submit: 'Chercher',
    own: 'Voir votre propre page',
  },
};
