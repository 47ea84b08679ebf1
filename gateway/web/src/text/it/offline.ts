import type { Translation } from '../../language/translation';
import type { offline as english } from '../offline';

export const offline: Translation<typeof english> = {
  guest: 'Nessuna connessione. Il computer, i problemi e la scuola funzionano ancora su questo dispositivo.',
  account: 'Nessuna connessione. Ciò che giochi su questo dispositivo è allenamento e non frutta nulla.',
  needsServer: 'Per questo serve una connessione.',
  unsaved: 'La memoria di questo browser è piena o disattivata, quindi le partite su questo dispositivo andranno perse alla chiusura della pagina. Quelle sul server sono al sicuro.',
};
