import type { Translation } from '../../language/translation';
import type { offline as english } from '../offline';

export const offline: Translation<typeof english> = {
  guest: 'Pas de connexion. L’ordinateur, les problèmes et l’école fonctionnent toujours sur cet appareil.',
  account: 'Pas de connexion. Ce que vous jouez sur cet appareil est un entraînement et ne rapporte rien.',
  needsServer: 'Il faut une connexion pour cela.',
  unsaved: 'Le stockage de ce navigateur est plein ou désactivé : les parties de cet appareil seront perdues à la fermeture de la page. Celles du serveur ne risquent rien.',
};
