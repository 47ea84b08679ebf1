import type { Translation } from '../../language/translation';
import type { device as english } from '../device';

export const device: Translation<typeof english> = {
  where: {
    here: 'Jouer sur cet appareil',
    guest: 'Aucune connexion n’est nécessaire, et votre progression reste sur cet appareil.',
    account: 'C’est un entraînement : votre compte ne gagne ni jetons, ni XP, ni classement.',
    engine: (name) => `Le moteur est ${name}.`,
    builtIn: 'C’est le moteur intégré qui joue.',
  },
  noReviewLimit: 'Sur cet appareil, les analyses n’ont pas de limite quotidienne.',
  readiness: {
    title: 'Utilisation hors ligne',
    screens: 'Écrans et langues',
    play: 'Jeux, problèmes, école et analyse',
    ready: 'Prêt',
    fetching: (share) => `Téléchargement : ${share}`,
    notServed: 'Non proposé par ce serveur',
    unavailable: 'Indisponible',
    failed: {
      insecure: 'Cette page n’est pas servie en HTTPS, le navigateur ne peut donc pas la conserver.',
      storage: 'Le stockage de ce navigateur est plein ou désactivé, l’application ne peut donc pas être conservée. Le jeu en ligne n’est pas touché.',
      network: 'Le téléchargement s’est interrompu. Il reprendra à la prochaine connexion.',
      program: 'Ce navigateur n’a pas pu faire tourner les jeux lui-même, c’est donc le serveur qui s’en charge.',
    },
    update: 'Une nouvelle version est prête. Elle s’ouvrira à la une, entre deux parties.',
    install: 'Pour installer l’application, choisissez « Installer » ou « Sur l’écran d’accueil » dans le menu du navigateur.',
    licence: 'Licence',
    source: 'Code source',
  },
};
