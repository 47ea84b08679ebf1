import { formats } from '../../language/formats';
import type { Translation } from '../../language/translation';
import type { shell as english } from '../shell';

const { month } = formats('fr');

export const shell: Translation<typeof english> = {
  motto: 'Tous les échecs, tous les jours',
  edition: 'Quinze jeux dans cette édition',
  sections: 'Rubriques',
  skip: 'Aller au contenu',
  leaveFocus: 'Quitter le mode concentration',
  licences: 'Licences',
  pages: { terms: 'Conditions', safety: 'Sécurité', support: 'Assistance' },
  tabs: { play: 'Jouer', puzzles: 'Problèmes', school: 'École', watch: 'Regarder', profile: 'Profil' },
  connecting: 'Connexion…',
  reconnecting: 'Reconnexion… Vos parties ne risquent rien.',
  reconnected: 'Connexion rétablie.',
  deleteAccount: 'Supprimer un compte',
  signedOut: 'Cet appareil a été déconnecté : vous êtes en mode invité. Votre code de récupération vous reconnectera, depuis Profil.',
  deleted: 'Ce compte a été supprimé : vous êtes en mode invité. Il ne peut pas être récupéré.',
  closed: 'Ce compte a été fermé pour manquement au fair-play : vous êtes en mode invité.',
  suspended: (until) => `Votre compte est suspendu jusqu’au ${until}.`,
  notFound: 'Page introuvable',
  notFoundBody: 'Rien n’a jamais été imprimé à cette adresse.',
  frontPage: 'Retour à la une',
  failed: 'Arrêtez les rotatives',
  failedBody: 'Cette page n’a pas pu s’afficher. La recharger suffit en général, et ne fait perdre aucune partie.',
  reload: 'Recharger',
  age: {
    heading: 'Avant votre premier coup',
    why: 'Votre réponse est vérifiée sur cet appareil. Elle n’est ni conservée ni envoyée.',
    year: 'Année de naissance',
    month: 'Mois de naissance',
    monthName: month,
    choose: 'Choisir…',
    next: 'Continuer',
    badYear: 'Saisissez l’année en quatre chiffres, par exemple 1994.',
    tooYoung: 'Pas tout de suite',
    tooYoungBody: (site) => `${site} s’adresse aux joueurs de 13 ans et plus. Nous espérons vous revoir à cet âge.`,
  },
};
