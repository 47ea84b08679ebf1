import type { Translation } from '../../language/translation';
import type { device as english } from '../device';

export const device: Translation<typeof english> = {
  where: {
    here: 'Graj na tym urządzeniu',
    guest: 'Nie wymaga połączenia, a twoje postępy zostają na tym urządzeniu.',
    account: 'To trening: twoje konto nie dostaje żetonów, XP ani rankingu.',
    engine: (name) => `Gra silnik ${name}.`,
    builtIn: 'Gra wbudowany silnik.',
  },
  noReviewLimit: 'Analizy na tym urządzeniu nie mają dziennego limitu.',
  readiness: {
    title: 'Tryb offline',
    screens: 'Ekrany i języki',
    play: 'Gry, zadania, szkoła i analiza',
    ready: 'Gotowe',
    fetching: (share) => `Pobieranie: ${share}`,
    notServed: 'Ten serwer tego nie udostępnia',
    unavailable: 'Niedostępne',
    failed: {
      insecure: 'Ta strona nie działa przez HTTPS, więc przeglądarka nie może jej zachować.',
      storage: 'Pamięć przeglądarki jest pełna lub wyłączona, więc nie można zachować aplikacji. Gra online działa bez zmian.',
      network: 'Pobieranie zostało przerwane. Ruszy dalej przy następnym połączeniu.',
      program: 'Ta przeglądarka nie zdołała sama uruchomić gier, więc robi to serwer.',
    },
    update: 'Nowa wersja jest gotowa. Otworzy się na pierwszej stronie, między partiami.',
    install: 'Aby zainstalować aplikację, wybierz w menu przeglądarki „Zainstaluj” lub „Dodaj do ekranu początkowego”.',
    licence: 'Licencja',
    source: 'Kod źródłowy',
  },
};
