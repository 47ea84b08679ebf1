import type { Translation } from '../../language/translation';
import type { guide as english } from '../guide';

export const guide: Translation<typeof english> = {
  title: 'Przewodnik',
  lead: 'Jak grać w każdą z naszych gier',
  howToPlay: 'Jak grać',
  toSchool: 'Lekcje i inne poradniki',
  tips: 'Rady na początek',
  questionsTitle: 'Częste pytania',
  path: 'Wybierz swoją ścieżkę',
  readers: { newcomer: 'Dopiero poznaję szachy', player: 'Znam szachy' },
  diagram: (variant) => `Diagram: ${variant}`,
  next: 'Co dalej',
  again: 'Od początku',
  frame: (n, frames) => `${n} z ${frames}`,
  purse: (moves, bank) => `Ruchy do wykonania: ${moves} · Bank: ${bank}`,
  receipt: { sold: 'Sprzedane', bought: 'Kupione', change: 'Reszta' },
  chapters: {
    chess: {
      title: 'Szachy',
      about: 'Gra, z której wyrosły wszystkie pozostałe.',
      tips: ['Postaw piona w centrum, wyprowadź skoczki i gońce, zrób roszadę.', 'Przed każdym ruchem sprawdź, co można zbić, po obu stronach.', 'Pierwszą partię zagraj bez zegara.'],
      next: 'Graj z komputerem',
    },
    chess960: {
      title: 'Chess960',
      about: 'Te same figury, przetasowane.',
      tips: ['Szukaj pionów niebronionych na starcie, swoich i rywala.', 'Uwolnij gońca lub skoczka, który zaczyna w rogu.', 'Wcześnie zdecyduj, w którą stronę roszować.'],
      next: 'Graj w Chess960',
    },
    four: {
      title: 'Four Stressed',
      about: 'Cztery armie, jedna szachownica i ani jednego cichego kąta.',
      tips: ['Przed twoim kolejnym ruchem zagra troje graczy, więc dbaj o obronę bierek.', 'Równa wymiana osłabia was oboje i cieszy pozostałą dwójkę.', 'Pchaj środkowego piona: do hetmana tylko pięć ruchów.'],
      next: 'Graj w Four Stressed',
    },
    wild: {
      title: 'Wild Stressed',
      about: 'Większa szachownica, z Gryfem i Pegazem.',
      tips: ['Dotknij nowej figury, aby zobaczyć, dokąd może pójść.', 'Trzymaj bierki z dala od pól sąsiadujących z wrogim Pegazem.', 'Gryf atakuje wzdłuż linii sąsiednich do swojej. Sprawdź je, zanim ruszysz królem.'],
      next: 'Graj w Wild Stressed',
    },
    chesstalt: {
      title: 'Chesstalt',
      about: 'Poświęcaj bierki za ruchy albo wymieniaj je na inne.',
      tips: ['Zacznij od Duel Chaos z komputerem na poziomie Łatwym.', 'Poświęć piona, gdy dwa ruchy z rzędu dadzą coś cenniejszego.', 'Pilnuj banku rywala i nigdy nie oddawaj ostatniej bierki.'],
      next: 'Graj w Duel Chaos',
    },
    turbo: {
      title: 'Turbo Live',
      about: 'Dwa tłumy, jedna szachownica i sekundy na głos.',
      tips: ['Głosuj w każdej rundzie: brak głosu zwykle liczy się na twoją niekorzyść.', 'Wybieraj ruch, który zobaczy większość drużyny.', 'Zacznij od treningu. Jest darmowy.'],
      next: 'Trenuj Turbo Live',
    },
    tokens: {
      title: 'Żetony i rankingi',
      about: 'Co możesz zdobyć i co znaczą liczby.',
      tips: ['Załóż konto, aby mieć żetony i rankingi. Wystarczy pseudonim.', 'Sala komputera Szkoła jest darmowa, a i tak płaci za mata.', 'Na początku ranking mocno się waha. Graj dalej, a się ustali.'],
      next: 'Przejdź do Profilu',
    },
  },
  parts: {
    aim: {
      title: 'Cel gry',
      body: ['Zaczynają białe, potem gracie na zmianę, po jednym ruchu. Wejdź na pole z bierką rywala, aby ją zbić.', 'Atak na króla to szach i trzeba na niego od razu odpowiedzieć. Szach bez obrony to mat, który wygrywa.'],
    },
    pieces: { title: 'Bierki', body: ['Znaczniki pokazują, dokąd każda może pójść. Tylko skoczek przeskakuje inne.'] },
    specialMoves: {
      title: 'Ruchy specjalne',
      body: [
        'Pion w pierwszym ruchu może pójść o dwa pola. Stojący obok pion rywala może go wtedy od razu zbić, jakby poszedł tylko o jedno.',
        'Aby zrobić roszadę, przesuń króla o dwa pola w stronę wieży, a ta go przeskoczy. W Szkole jest lekcja o obu ruchach.',
      ],
    },
    endings: {
      title: 'Jak kończy się partia',
      body: ['Wygrywasz, gdy dasz mata albo gdy rywal się podda lub przekroczy czas.', 'Pat to remis. Tak samo trzykrotne powtórzenie pozycji, po pięćdziesiąt ruchów bez bicia i ruchu pionem oraz zbyt mało bierek do mata. Remis można też uzgodnić.'],
    },
    clocks: { title: 'Zegar', body: ['„2+1” oznacza po dwie minuty na partię i dodatkową sekundę za każdy ruch.'] },
    shuffle: {
      title: 'Co partię nowy początek',
      body: ['Figury są ustawiane na jeden z 960 sposobów, a czarne są lustrzanym odbiciem białych. Gońce stoją na różnych kolorach, a król między wieżami.', 'Cała reszta to szachy, bez debiutów do zapamiętania.'],
    },
    castling960: {
      title: 'Roszada',
      body: ['Przesuń króla na wieżę. Skądkolwiek ruszają, stają tam, gdzie w zwykłych szachach.', 'Żadne z nich nie może mieć za sobą ruchu i oba muszą mieć wolną drogę. Król nie może ruszać z atakowanego pola, przejść przez nie ani na nim stanąć.'],
    },
    fourArmies: {
      title: 'Cztery armie',
      body: ['Gra toczy się zgodnie z ruchem wskazówek zegara: Piki, Kiery, Kara, Trefle. Bierki chodzą jak w szachach.', 'Pion staje się hetmanem w swoim ósmym rzędzie, tuż za środkiem szachownicy.'],
    },
    stone: {
      title: 'Obróceni w kamień',
      body: ['Jeśli w swojej turze nie masz dozwolonego ruchu, odpadasz. Do tej chwili inny gracz może cię jeszcze uratować.', 'Armia, która odpadła, kamienieje. Blokuje drogę, niczego nie atakuje i nie daje punktów za bicie.'],
    },
    points: {
      title: 'Punkty i korona',
      body: [
        'Bicie daje tyle, ile warta jest bierka: pion 1, skoczek lub goniec 3, wieża 5, hetman 9. Hetman z promocji daje tylko 1.',
        'Mat daje 20, do podziału między wszystkich atakujących króla. Samodzielny lider nosi koronę, a mat jego królowi daje 30.',
        'Zapatowany dostaje 10, a właściciel ostatniego króla 20. Gdy zostanie jeden król albo minie 150 rund, wygrywa gracz z największą liczbą punktów, nawet jeśli odpadł.',
      ],
    },
    pairs: { title: 'Pary', body: ['Partner siedzi naprzeciw ciebie. Nie ma punktów ani kamienia: pierwszy mat wygrywa, a pat to remis.'] },
    wildBoard: {
      title: 'Dziesięć na dziesięć pól',
      body: ['Każda armia zyskuje dwa piony i dwa stwory z czerwonym konturem. Każdy stwór jest wart 4.', 'Reszta to szachy, tyle że pion w ostatnim rzędzie zawsze staje się hetmanem.'],
    },
    pegasus: {
      title: 'Pegaz',
      body: ['Skacze jak skoczek i może skakać dalej w tym samym kierunku, dopóki ląduje na pustych polach.', 'Bije tylko pierwszym skokiem albo na dowolnym sąsiednim polu.'],
    },
    griffin: {
      title: 'Gryf',
      body: ['Robi jeden krok na ukos. Jeśli to pole jest puste, może lecieć dalej jak wieża, oddalając się od miejsca startu. Krok i lot mogą się skończyć biciem.', 'Bije też na czterech polach przylegających do niego bokiem.'],
    },
    wildFour: { title: 'Dla czworga', body: ['Obowiązują zasady Four Stressed, na punkty lub w parach. Piony stają się hetmanami w swoim dziewiątym rzędzie.'] },
    firstIdeas: {
      title: 'Najpierw trochę szachów',
      body: [
        'Ruchy wykonujecie na zmianę. Wejdź na pole z bierką rywala, aby ją zbić.',
        'Atak na twojego króla to szach. Musisz nim odejść, zasłonić się albo zbić napastnika. Jeśli nie możesz, to mat.',
        'Nie musisz uczyć się wszystkiego teraz: dotknij bierki w dowolnej partii, a szachownica pokaże, dokąd może pójść.',
      ],
    },
    differences: {
      title: 'Czym różni się od szachów',
      body: [
        'Utrata wszystkiego poza królem może oznaczać przegraną, a pat daje wygraną stronie z większym materiałem. Powtórzenie i zasada pięćdziesięciu ruchów dają remis tylko po reklamacji.',
        'W Duel i Brawl nie ma roszady, podwójnego kroku ani bicia w przelocie. W Siege tylko Solo roszuje i bije w przelocie.',
        'W lidze Chaos tura może mieć do trzech ruchów. Szach jej nie kończy, a żaden ruch nie może zostawić własnego króla w szachu.',
      ],
    },
    modes: { title: 'Cztery tryby', body: ['Twoja strefa domowa to cztery najbliższe rzędy na kolumnach, na których zaczyna twoja armia. Na każdym diagramie jedna jest w ramce.'] },
    leagues: {
      title: 'Dwie ligi',
      body: ['Classic to zwykłe ruchy, po 30 sekund na każdy.', 'Chaos daje 60 sekund na ruch. Raz na turę, dopóki masz jeszcze ruch, możesz też złożyć ofiarę lub dokonać wymiany. Żadna z nich nie zużywa ruchu.'],
    },
    sacrifice: {
      title: 'Ofiara krok po kroku',
      body: [
        'Poświęć dowolną bierkę poza królem, a od razu dostaniesz dodatkowy ruch.',
        'Ruchy zyskuje też twój bank: 1 za skoczka lub gońca, 2 za wieżę, 3 za hetmana i nic za piona. Mieści najwyżej 3 i na początku każdej tury wypłaca jeden dodatkowy ruch.',
        'Każdy ruch w turze trzeba wykonać inną bierką.',
      ],
    },
    trade: {
      title: 'Dwie wymiany krok po kroku',
      body: ['Sprzedaj bierki ze strefy domowej i kup inne: pion 1, skoczek lub goniec 3, wieża 5, hetman 9. To, czego nie wydasz, wraca jako reszta.', 'Ustaw je wszystkie na pustych polach strefy domowej, ale piona nie w swoim pierwszym rzędzie.'],
    },
    winning: {
      title: 'Jak wygrać',
      body: [
        'W Duel i Conquest daj mata albo zbij wszystko poza królem.',
        'W Brawl i Siege król zamatowany lub zbity zabiera z szachownicy całą swoją armię. Aby wygrać, usuń wszystkich wrogich królów. W Brawl drużyna z samymi królami przegrywa, a w Siege gracz z samym królem odpada.',
        'Jeśli ktoś nie ma dozwolonego ruchu i nie jest w szachu, wygrywa strona, której bierki są więcej warte.',
      ],
    },
    voting: {
      title: 'Tłum wykonuje ruch',
      body: ['Dołączasz do jednej z dwóch drużyn. W jej turze głosujesz, wykonując ruch na szachownicy. Głos możesz zmieniać, dopóki nie minie czas.', 'Grany jest ruch najpopularniejszy. Przy równej liczbie głosów decyduje losowanie, a gdy nikt nie zagłosuje, ruch wykonuje komputer.'],
    },
    cut: {
      title: 'Zgodność i odpadanie',
      body: [
        'Zgodność mówi, jak często twój głos padł na zagrany ruch. Przy 10. ruchu drużyny i co 5 kolejnych odpada każdy, kto jest ponad pięć punktów poniżej jej średniej.',
        'Dokupienie przywraca cię do gry, najwyżej trzy razy. Kosztuje tyle co wpisowe, w zdobytych żetonach.',
      ],
    },
    rewards: {
      title: 'O co grasz',
      body: ['Głos na zagrany ruch daje 1 punkt, a wygrana partia 5. Z kontem wydarzenia przynoszą odznaki i miejsce w klasyfikacji tygodnia. Żadne wydarzenie nie wypłaca żetonów.'],
    },
    earning: {
      title: 'Zdobywanie żetonów',
      body: ['Nowe konto ma 500 żetonów i co 4 godziny może odebrać kolejne 200.', 'Daj mata komputerowi w jednej z jego sal, a zdobędziesz jej nagrodę, do dziennego limitu. Remis lub każda inna wygrana zwraca wpisowe.'],
    },
    spending: {
      title: 'Wydawanie żetonów',
      body: ['Zdobytymi żetonami zapłacisz za wszystko. Kupionymi tylko za szachownice i wpisowe w Turbo Live.', 'Żetony nie mają wartości pieniężnej i nie można ich przekazać innemu graczowi. Profil pokazuje każdą zmianę i pozwala ograniczyć lub wstrzymać zakupy.'],
    },
    rating: {
      title: 'Twój ranking',
      body: [
        'W każdym tempie szachów masz ranking, CSR. Zmieniają go tylko partie rankingowe między dwoma kontami. Wygrana z silniejszym daje więcej.',
        'Pierwszy zaczyna się od 1500. „?” oznacza, że ranking dopiero się ustala i na razie nie trafia na listę najlepszych.',
      ],
    },
    otherRatings: {
      title: 'Inne liczby',
      body: ['Partie z zegarem w salach komputera zmieniają twój ranking treningowy, a płatne wydarzenia Turbo Live twój TSR.', 'Zakończone partie dają XP. XP przynosi poziomy, a poziomy nowe, kolorowe szachownice.'],
    },
  },
  captions: {
    chessStart: 'Początek. Każdy hetman stoi na polu swojego koloru.',
    rook: 'Wieża chodzi prosto.',
    bishop: 'Goniec chodzi na ukos.',
    queen: 'Hetman umie jedno i drugie.',
    knight: 'Skoczek skacze w kształcie litery L.',
    king: 'Król robi jeden krok.',
    pawn: 'Pion idzie naprzód, a bije na ukos. W ostatnim rzędzie następuje promocja.',
    mate: 'Mat: czarny król jest atakowany i nie ma wyjścia.',
    stalemate: 'Pat: czarne nie są w szachu, ale nie mają dozwolonego ruchu.',
    shuffled: 'Jedno z 960 ustawień.',
    beforeCastling: 'Król wchodzi na wieżę na b1.',
    afterCastling: 'Król staje na c1, a wieża na d1.',
    fourStart: 'Piki siedzą na dole i zaczynają.',
    fourThreat: 'Kiery otworzyły drogę do swojego króla, a Piki to zauważyły.',
    fourStone: 'Mat. Kiery kamienieją, a Piki biorą 20 punktów i koronę.',
    wildStart: 'Gryf zaczyna obok hetmana, a Pegaz obok króla.',
    wildFour: 'Szesnaście na szesnaście pól.',
    pegasus: 'Pegaz może zbić sąsiedniego piona albo dwoma skokami dotrzeć na a7 lub i7.',
    griffin: 'Gryf może bić na a6, e9 lub g9. Własny pion na e4 zamyka mu dwa loty.',
    duel: 'Duel: jeden na jednego, na czterech kolumnach.',
    conquest: 'Conquest: jeden na jednego, ustawienie jak w szachach.',
    brawl: 'Brawl: dwóch na dwóch.',
    siege: 'Siege: Solo gra dwie tury z rzędu przeciw dwuosobowej drużynie.',
    beforeSacrifice: 'Białe mają jeden ruch i pusty bank.',
    rookGiven: 'Białe poświęcają wieżę z c2: dodatkowy ruch teraz i dwa do banku.',
    firstMove: 'Pierwszy ruch bije piona. Pion, który się ruszył, jest teraz zamrożony.',
    payout: 'Drugi zbił kolejnego, a czarne odpowiedziały. Bank wypłaca, więc białe znów mają dwa ruchy.',
    overflow: 'Białe poświęcają też hetmana. Daje on trzy, ale w banku jest miejsce tylko na dwa.',
    beforeTradeDown: 'Białe chcą mieć więcej bierek i sprzedadzą hetmana.',
    tradedDown: 'Z jednej bierki robią się trzy. Są zamrożone do następnej tury, a białe wciąż mają ruch.',
    beforeTradeUp: 'Białe chcą drugiego hetmana i sprzedadzą obie wieże.',
    tradedUp: 'Za dwie wieże jest hetman i pion reszty.',
    votes: 'Głosuje dwudziestu graczy. Nikt nie widzi wyników do końca rundy.',
    voted: 'Dwunastu wybrało piona królewskiego, więc to on się rusza, a każdy z nich zdobywa punkt.',
    prize: 'Nagrodę daje tylko mat.',
  },
  questions: {
    disabled: {
      question: 'Dlaczego Ofiara lub Wymiana jest nieaktywna?',
      answer: 'To nie twoja tura, w tej turze była już ofiara lub wymiana albo żadna bierka się nie nadaje. Sprzedajesz tylko ze strefy domowej, a gracze w drużynie tylko tam składają ofiary. Potem musi zostać dozwolony ruch.',
    },
    overflow: { question: 'Dlaczego bank zyskał mniej, niż powinien?', answer: 'Mieści 3 ruchy, a nadwyżka przepada. Opróżnij go, zanim poświęcisz cenną figurę.' },
    frozen: { question: 'Dlaczego moja bierka jest zamrożona?', answer: 'Ruszyła się już w tej turze albo właśnie przybyła z wymiany. Nadal atakuje i blokuje, a ruszy się w twojej następnej turze.' },
    escape: { question: 'Czy ofiara lub wymiana uratuje mnie przed matem?', answer: 'Nie. Mata ocenia się najpierw, tylko według zwykłych ruchów.' },
    sellAll: { question: 'Czy mogę sprzedać wszystko poza królem?', answer: 'Tak, jeśli wszystko stoi w twojej strefie domowej. To Odkupienie samotnego króla, a w tej turze ruszyć się może tylko król.' },
    leaving: {
      question: 'Co, jeśli wyjdę lub stracę połączenie?',
      answer: 'Masz 60 sekund na powrót, a twój czas na ruch biegnie dalej. Gdy którykolwiek minie, twoja strona przegrywa. Partia z samymi komputerami poczeka na ciebie.',
    },
    forfeit: { question: 'Czy mogę się poddać?', answer: 'Tak, w każdej chwili: wybierz „Poddaj się”, a przegra cała twoja strona. Jeśli w grze jest jeszcze partner będący człowiekiem, musi się zgodzić.' },
  },
};
