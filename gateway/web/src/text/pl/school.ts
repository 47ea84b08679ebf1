import type { Translation } from '../../language/translation';
import type { school as english } from '../school';

export const school: Translation<typeof english> = {
  title: 'Szkoła',
  lead: 'Siedem krótkich lekcji na szachownicy. Błędy nic tu nie kosztują.',
  lessonsTitle: 'Lekcje',
  kept: 'Z kontem twoje postępy są dostępne na każdym urządzeniu.',
  upNext: (lesson) => `Następna: ${lesson}`,
  begin: 'Do szachownicy',
  graduated: 'Wszystkie siedem lekcji za tobą. Czas na prawdziwą partię!',
  playComputer: 'Graj z komputerem',
  progress: (solved, steps) => `${solved} z ${steps}`,
  finished: 'Ukończona',
  lesson: (n) => `Lekcja ${n}`,
  step: (n) => `Krok ${n}`,
  solvedStep: (n) => `Krok ${n}, rozwiązany`,
  showMe: 'Pokaż mi',
  shown: (from, to) => `Zagraj z ${from} na ${to}.`,
  right: 'Dobrze zagrane.',
  mate: 'Mat!',
  onward: 'Dobrze. Znajdź jeszcze jeden ruch.',
  finishIt: 'Pierwszy ruch był dobry. Zobacz, co atakuje lub otwiera.',
  mistakes: {
    wrong: 'Nie ten.',
    onlyCheck: 'Szach, ale nie mat.',
    stalemate: 'Pat! Brak szacha i dozwolonego ruchu to tylko remis.',
  },
  nextStep: 'Następny krok',
  nextLesson: 'Następna lekcja',
  graduate: 'Wróć do Szkoły',
  lessonFinished: 'Lekcja ukończona!',
  lessons: {
    movement: { title: 'Jak chodzą bierki', about: 'Poznaj wszystkie sześć.' },
    captures: { title: 'Bicie', about: 'Co brać, a co zostawić.' },
    check: { title: 'Szach i mat', about: 'Atakuj króla i ratuj własnego.' },
    special: { title: 'Trzy ruchy specjalne', about: 'Roszada, bicie w przelocie i promocja.' },
    mates: { title: 'Pierwsze maty', about: 'Na ostatniej linii, Beniowskiego i dwiema wieżami.' },
    tactics: { title: 'Prosta taktyka', about: 'Widełki, związanie, szpila i atak z odsłony.' },
    opening: { title: 'Debiut', about: 'Dobre nawyki na pierwsze ruchy.' },
  },
  steps: {
    rook: {
      task: 'Wieża porusza się po liniach prostych. Przeciągnij ją na pole w ramce albo dotknij wieży, a potem pola.',
      hint: 'Przesuń wieżę prosto w górę na b6.',
      done: 'Idzie, jak daleko chce, dopóki coś nie stanie jej na drodze.',
    },
    bishop: {
      task: 'Goniec porusza się po przekątnych. Doprowadź go na pole w ramce.',
      hint: 'Idź po przekątnej w górę i w prawo, na g5.',
      done: 'Goniec przez całą partię zostaje na jednym kolorze.',
    },
    queen: {
      task: 'Hetman chodzi jak wieża lub goniec. Doprowadź go na pole w ramce.',
      hint: 'Wybierz przekątną w lewo, na a4.',
      done: 'To twoja najsilniejsza figura.',
    },
    king: {
      task: 'Król robi jeden krok w dowolną stronę. Zaprowadź go na pole w ramce.',
      hint: 'Jeden krok na ukos, na e4.',
      done: 'Jest powolny, ale cała gra toczy się o niego.',
    },
    knight: {
      task: 'Skoczek skacze w kształcie litery L: dwa pola w jedną stronę i jedno w bok. Skocz na pole w ramce.',
      hint: 'Skoczek z g1 sięga na f3.',
      done: 'Żadna inna bierka nie umie skakać.',
    },
    pawn: {
      task: 'Pion idzie o jedno pole naprzód, a w pierwszym ruchu może o dwa. Przesuń jednego na pole w ramce.',
      hint: 'Przesuń piona sprzed króla o dwa pola.',
      done: 'Piony nigdy się nie cofają, więc ruszaj nimi z rozwagą.',
    },
    take: {
      task: 'Aby zbić, wejdź na pole z bierką rywala. Zbij skoczka.',
      hint: 'Twoja wieża ma do niego wolną drogę.',
      done: 'Zbita bierka schodzi z szachownicy.',
    },
    pawnTakes: {
      task: 'Pion bije o jedno pole na ukos do przodu, nigdy na wprost. Znajdź bicie.',
      hint: 'Spójrz na piona na e4.',
      done: 'Czarny pion blokował twojego, ale goniec był w zasięgu.',
    },
    worth: {
      task: 'Pion jest wart 1, skoczek lub goniec 3, wieża 5, a hetman 9. Weź cenniejszą zdobycz.',
      hint: 'Twój skoczek atakuje piona i hetmana.',
      done: 'Dziewięć punktów jednym skokiem.',
    },
    guarded: {
      task: 'Twój hetman może zbić dwie figury, ale jedna jest broniona. Zbij drugą.',
      hint: 'Czarny król broni wieży. A kto broni skoczka?',
      done: 'Zanim zbijesz, sprawdź, co może odbić.',
    },
    giveCheck: {
      task: 'Atak na króla to szach. Daj szacha wieżą.',
      hint: 'Ustaw wieżę w jednej linii z czarnym królem.',
      done: 'Czarne muszą od razu zareagować.',
    },
    flee: {
      task: 'Teraz ty jesteś w szachu. Są trzy wyjścia. Pierwsze: odejdź królem.',
      hint: 'Zejdź z linii wieży.',
      done: 'Król nigdy nie może wejść na atakowane pole.',
    },
    block: {
      task: 'Drugie: zasłona. Postaw bierkę między wieżą a swoim królem.',
      hint: 'Zostaw króla na miejscu i użyj gońca.',
      done: 'Zasłonić się można tylko przed szachem z daleka i nigdy przed skoczkiem.',
    },
    takeChecker: {
      task: 'Trzecie: zbij bierkę, która szachuje.',
      hint: 'Idź przekątną gońca w górę szachownicy.',
      done: 'Bezpiecznie i z wieżą więcej.',
    },
    mate: {
      task: 'Szach bez wyjścia to mat, który wygrywa partię. Daj mata w jednym ruchu.',
      hint: 'Daj szacha, który odbiera też pole h7.',
      done: 'Król nie ma ruchu i nic nie może zasłonić ani zbić.',
    },
    castleShort: {
      task: 'W roszadzie król idzie o dwa pola w stronę wieży, a ta go przeskakuje. Zrób roszadę w prawo.',
      hint: 'Rusz królem, nie wieżą: z e1 na g1.',
      done: 'Ani król, ani wieża nie mogą mieć za sobą ruchu, a pola między nimi muszą być puste.',
    },
    castleLong: {
      task: 'Nie wolno roszować spod szacha, pod szacha ani przez atakowane pole. Zrób roszadę w dozwoloną stronę.',
      hint: 'Goniec atakuje f1, więc przesuń króla o dwa pola w lewo.',
      done: 'Po tej stronie król też idzie o dwa pola.',
    },
    enPassant: {
      task: 'Czarny pion właśnie przeszedł o dwa pola, mijając twojego. Zbij go tak, jakby poszedł tylko o jedno.',
      hint: 'Rusz pionem na ukos, na d6.',
      done: 'To bicie w przelocie. Wolno je wykonać tylko w najbliższym ruchu.',
    },
    promote: {
      task: 'Pion, który dojdzie do końca, staje się hetmanem, wieżą, gońcem lub skoczkiem. Zrób hetmana.',
      hint: 'Przesuń piona na b8 i wybierz hetmana.',
      done: 'Wolno tak zrobić, nawet gdy wciąż masz hetmana.',
    },
    underpromote: {
      task: 'Hetman nie zawsze jest najlepszy. Promuj z szachem, a potem zbij czarnego hetmana.',
      hint: 'Która figura na e8 zaatakuje i króla, i hetmana?',
      done: 'Tylko skoczek mógł to zrobić.',
    },
    backRank: {
      task: 'Czarny król jest zamknięty za swoimi pionami. Daj mata w jednym ruchu.',
      hint: 'Daj szacha na ostatniej linii.',
      done: 'To mat na ostatniej linii. Zostaw własnemu królowi furtkę.',
    },
    doubled: {
      task: 'Ostatniej linii broni jedna wieża, ale ty masz dwie. Daj mata w dwóch ruchach.',
      hint: 'Podstaw przednią wieżę, z szachem.',
      done: 'Dwóch napastników pokonuje jednego obrońcę.',
    },
    smothered: {
      task: 'Własne bierki zajmują wszystkie pola wokół króla. Daj mata w jednym ruchu.',
      hint: 'Przed szachem skoczka nie da się zasłonić.',
      done: 'To mat Beniowskiego.',
    },
    queenGift: {
      task: 'Zmuś czarne, by zajęły ostatnie wolne pole króla. Daj mata w dwóch ruchach.',
      hint: 'Poświęć hetmana na g8.',
      done: 'Hetman to niska cena za króla.',
    },
    ladder: {
      task: 'Dwie wieże działają na zmianę: jedna odcina rząd, druga szachuje. Daj mata w dwóch ruchach.',
      hint: 'Zostaw wieżę na a6 jako zaporę i daj szacha na b7.',
      done: 'Ta drabinka spycha króla na skraj szachownicy.',
    },
    fork: {
      task: 'Widełki to atak na dwie bierki naraz. Złap w nie króla i wieżę, a potem zgarnij zdobycz.',
      hint: 'Znajdź szacha skoczkiem, który atakuje też a8.',
      done: 'Król musiał odejść i zostawił wieżę.',
    },
    pin: {
      task: 'Związana bierka nie może odejść, bo stoi za nią król. Zwiąż hetmana i zdobądź go.',
      hint: 'Postaw gońca na przekątnej hetmana, tam gdzie broni go twój pion.',
      done: 'Hetman za gońca to świetny interes.',
    },
    skewer: {
      task: 'Szpila przegania jedną figurę, by zdobyć stojącą za nią. Zdobądź hetmana.',
      hint: 'Król i hetman stoją na tej samej kolumnie. Daj na niej szacha.',
      done: 'Wypatruj dwóch figur na jednej linii.',
    },
    discovery: {
      task: 'Ruch jednej bierki może odsłonić atak innej. Zdobądź hetmana.',
      hint: 'Odejdź gońcem z drogi wieży, z szachem.',
      done: 'Czarne nie mogły odeprzeć obu ataków.',
    },
    centre: {
      task: 'Zacznij od zajęcia centrum. Postaw piona na jednym z czterech środkowych pól.',
      hint: 'Przesuń piona królewskiego lub hetmańskiego o dwa pola.',
      done: 'To otwiera też drogę gońcowi.',
    },
    knightOut: {
      task: 'Teraz obudź figury. Wyprowadź skoczka w stronę centrum.',
      hint: 'Skoczki lubią f3 i c3.',
      done: 'Skoczek sięga stamtąd na dwa razy więcej pól niż z brzegu.',
    },
    bishopOut: {
      task: 'Każdym ruchem wyprowadzaj nową figurę. Znajdź aktywne pole dla gońca.',
      hint: 'Spróbuj c4 lub b5, skąd celuje w obóz czarnych.',
      done: 'Teraz nic nie stoi między twoim królem a wieżą.',
    },
    shelter: {
      task: 'Schowaj króla, zanim zacznie się walka.',
      hint: 'Zrób roszadę: przesuń króla o dwa pola w prawo.',
      done: 'Centrum, figury, król: oto dobry debiut.',
    },
    earlyQueen: {
      task: 'Tym razem grasz czarnymi. Biały hetman i goniec grożą matem na f7. Zapobiegnij temu.',
      hint: 'Obroń f7 albo zagrodź hetmanowi drogę pionem.',
      done: 'Po każdym ruchu pytaj, czym grozi rywal.',
    },
  },
};
