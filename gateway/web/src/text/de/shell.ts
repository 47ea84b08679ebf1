import { formats } from '../../language/formats';
import type { Translation } from '../../language/translation';
import type { shell as english } from '../shell';

export const shell: Translation<typeof english> = {
  name: 'The Rookery',
  title: (screen) => `${screen} · Rookery`,
  motto: 'Alles über Schach, jeden Tag',
  edition: 'Fünfzehn Spiele in dieser Ausgabe',
  sections: 'Rubriken',
  skip: 'Zum Inhalt springen',
  leaveFocus: 'Fokusmodus beenden',
  licences: 'Lizenzen',
  tabs: { play: 'Spielen', puzzles: 'Aufgaben', school: 'Schule', watch: 'Zusehen', profile: 'Profil' },
  connecting: 'Verbinden…',
  reconnecting: 'Neu verbinden… Deine Partien sind sicher.',
  reconnected: 'Wieder verbunden.',
  deleteAccount: 'Konto löschen',
  signedOut: 'Dieses Gerät wurde abgemeldet, du bist jetzt Gast. Mit deinem Wiederherstellungscode meldest du dich im Profil wieder an.',
  notFound: 'Seite nicht gefunden',
  notFoundBody: 'Unter dieser Adresse wurde nie etwas gedruckt.',
  frontPage: 'Zur Titelseite',
  failed: 'Stoppt die Pressen',
  failedBody: 'Diese Seite ließ sich nicht anzeigen. Neu laden hilft meist, und keine Partie geht verloren.',
  reload: 'Neu laden',
  age: {
    heading: 'Vor deinem ersten Zug',
    why: 'Deine Antwort wird auf diesem Gerät geprüft und weder gespeichert noch gesendet.',
    year: 'Geburtsjahr',
    month: 'Geburtsmonat',
    monthName: formats('de').month,
    choose: 'Auswählen…',
    next: 'Weiter',
    badYear: 'Gib das Jahr vierstellig ein, etwa 1994.',
    tooYoung: 'Noch nicht ganz',
    tooYoungBody: 'Rookery ist für alle ab 13 Jahren. Wir freuen uns auf dich, wenn es so weit ist.',
  },
};
