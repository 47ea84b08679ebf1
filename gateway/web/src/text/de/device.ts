import type { Translation } from '../../language/translation';
import type { device as english } from '../device';

export const device: Translation<typeof english> = {
  where: {
    here: 'Auf diesem Gerät spielen',
    guest: 'Das geht ohne Verbindung, und dein Fortschritt bleibt auf diesem Gerät.',
    account: 'Das ist Training: Dein Konto bekommt dafür weder Token noch XP oder Wertung.',
    engine: (name) => `Es spielt ${name}.`,
    builtIn: 'Es spielt die eingebaute Engine.',
  },
  noReviewLimit: 'Für Analysen auf diesem Gerät gibt es kein Tageslimit.',
  readiness: {
    title: 'Offline-Nutzung',
    screens: 'Seiten und Sprachen',
    play: 'Spiele, Aufgaben, Schule und Analyse',
    ready: 'Bereit',
    fetching: (share) => `Wird geladen: ${share}`,
    notServed: 'Von diesem Server nicht angeboten',
    unavailable: 'Nicht verfügbar',
    failed: {
      insecure: 'Diese Seite kommt nicht über HTTPS, deshalb kann der Browser sie nicht behalten.',
      storage: 'Der Speicher dieses Browsers ist voll oder abgeschaltet, deshalb lässt sich die App nicht speichern. Online spielst du wie immer.',
      network: 'Der Download ist abgebrochen. Er geht mit der nächsten Verbindung weiter.',
      program: 'Dieser Browser konnte die Spiele nicht selbst ausführen, deshalb übernimmt das der Server.',
    },
    update: 'Eine neue Version ist bereit. Sie öffnet sich auf der Titelseite, zwischen zwei Partien.',
    install: 'Zum Installieren wähle im Menü des Browsers „Installieren“ oder „Zum Home-Bildschirm“.',
    licence: 'Lizenz',
    source: 'Quelltext',
  },
};
