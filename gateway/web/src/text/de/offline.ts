import type { Translation } from '../../language/translation';
import type { offline as english } from '../offline';

export const offline: Translation<typeof english> = {
  guest: 'Keine Verbindung. Computer, Aufgaben und Schule funktionieren auf diesem Gerät weiter.',
  account: 'Keine Verbindung. Was du auf diesem Gerät spielst, ist Training und bringt nichts ein.',
  needsServer: 'Dafür brauchst du eine Verbindung.',
  unsaved: 'Der Speicher dieses Browsers ist voll oder abgeschaltet. Partien auf diesem Gerät gehen deshalb beim Schließen der Seite verloren. Partien auf dem Server sind sicher.',
};
