import { formats } from '../../language/formats';
import type { Translation } from '../../language/translation';
import type { shell as english } from '../shell';

export const shell: Translation<typeof english> = {
  name: 'The Rookery',
  title: (screen) => `${screen} · Rookery`,
  motto: 'Całe szachy, codziennie',
  edition: 'Piętnaście gier w tym wydaniu',
  sections: 'Działy',
  skip: 'Przejdź do treści',
  leaveFocus: 'Wyłącz tryb skupienia',
  licences: 'Licencje',
  tabs: { play: 'Graj', puzzles: 'Zadania', school: 'Szkoła', watch: 'Oglądaj', profile: 'Profil' },
  connecting: 'Łączenie…',
  reconnecting: 'Ponowne łączenie… Twoje partie są bezpieczne.',
  reconnected: 'Połączono ponownie.',
  deleteAccount: 'Usuń konto',
  signedOut: 'To urządzenie zostało wylogowane, więc jesteś teraz gościem. Zalogujesz się ponownie w Profilu kodem odzyskiwania.',
  notFound: 'Nie ma takiej strony',
  notFoundBody: 'Pod tym adresem nigdy niczego nie wydrukowano.',
  frontPage: 'Na pierwszą stronę',
  failed: 'Wstrzymać druk',
  failedBody: 'Nie udało się wyświetlić tej strony. Odświeżenie zwykle pomaga, a żadna partia nie przepadnie.',
  reload: 'Odśwież',
  age: {
    heading: 'Przed pierwszym ruchem',
    why: 'Odpowiedź jest sprawdzana na tym urządzeniu. Nie zapisujemy jej ani nie wysyłamy.',
    year: 'Rok urodzenia',
    month: 'Miesiąc urodzenia',
    monthName: formats('pl').month,
    choose: 'Wybierz…',
    next: 'Dalej',
    badYear: 'Wpisz rok czterema cyframi, np. 1994.',
    tooYoung: 'Jeszcze nie teraz',
    tooYoungBody: 'Rookery jest dla graczy od 13 lat. Do zobaczenia, gdy tyle skończysz.',
  },
};
