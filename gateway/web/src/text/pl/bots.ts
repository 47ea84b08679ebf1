import type { Translation } from '../../language/translation';
import type { bots as english } from '../bots';
import { common } from './common';

export const bots: Translation<typeof english> = {
  title: 'Klucze API i boty',
  contents: 'Pozwól programowi grać lub czytać za ciebie',
  lead: 'Klucz API pozwala programowi korzystać z tego konta w granicach uprawnień. Działają z nim też programy napisane dla Lichess.',
  tokens: {
    title: 'Twoje klucze API',
    none: 'Nie masz kluczy API.',
    never: 'Jeszcze nieużywany.',
    used: (usedMs) => `Ostatnie użycie: ${common.day(Number(usedMs))}.`,
    readOnly: 'Tylko odczyt',
    revoke: 'Unieważnij',
    ask: (name) => `Unieważnić klucz „${name}”?`,
    warning: 'Programy, które go używają, zostaną natychmiast rozłączone.',
  },
  make: {
    title: 'Nowy klucz API',
    name: 'Do czego służy',
    scopes: 'Co może robić poza odczytem',
    submit: 'Utwórz klucz',
    needsName: 'Nadaj mu nazwę do 40 znaków.',
    full: 'Masz już najwyższą dozwoloną liczbę kluczy API. Najpierw unieważnij jeden.',
    shown: 'Skopiuj ten klucz teraz i nikomu go nie pokazuj. Nie zobaczysz go ponownie.',
    kept: 'Klucz skopiowany',
  },
  scopes: {
    'bot:play': 'Grać jako bot',
    'board:play': 'Wykonywać twoje ruchy z innej aplikacji lub szachownicy, bez silnika',
    'challenge:read': 'Widzieć wyzwania',
    'challenge:write': 'Rzucać wyzwania i odpowiadać na nie',
    'tournament:write': 'Tworzyć turnieje i dołączać do nich',
    'preference:write': 'Zmieniać ustawienia',
    'puzzle:read': 'Widzieć postępy w zadaniach',
    'puzzle:write': 'Rozwiązywać zadania',
  },
  bot: {
    title: 'Konto bota',
    note: 'Z silnikiem może grać tylko bot. Gra z wyzwania lub linku, nigdy rankingowo, i nie bierze udziału w szybkim kojarzeniu, turniejach ani Turbo Live.',
    open: 'Zostań botem',
    warning: 'Tego nie da się cofnąć. Konto traci wszystkie żetony, także kupione, i wszędzie jest oznaczone jako bot.',
    played: 'Botem może zostać tylko konto, które nie rozegrało żadnej partii i na żadną nie czeka.',
    is: 'To konto jest botem.',
  },
  online: {
    title: 'Boty online',
  },
};
