import type { Translation } from '../../language/translation';
import type { play as english } from '../play';

const blurbs = {
  standard: 'Gra, którą znasz',
  chess960: 'Figury ustawione losowo',
  four: 'Każdy na każdego, na punkty',
  'four-pairs': 'Partnerzy naprzeciw; pierwszy mat wygrywa',
  wild: 'Dla dwojga, na 10 × 10',
  'wild-four': 'Każdy na każdego, na 16 × 16',
  'wild-four-pairs': 'Dwie pary, na 16 × 16',
  'duel-chaos': 'Zacznij tu: cztery kolumny, z ofiarą i wymianą',
  'duel-classic': 'Cztery kolumny, zwykłe ruchy',
  'conquest-chaos': 'Pełne armie, z ofiarą i wymianą',
  'conquest-classic': 'Pełne armie, zwykłe ruchy',
  'brawl-chaos': 'Dwóch na dwóch, z ofiarą i wymianą',
  'brawl-classic': 'Dwóch na dwóch, zwykłe ruchy',
  'siege-chaos': 'Jeden na dwóch, z ofiarą i wymianą',
  'siege-classic': 'Jeden na dwóch, zwykłe ruchy',
};

export const play: Translation<typeof english> = {
  headline: 'Twój ruch',
  quick: 'Szybkie kojarzenie',
  quickLead: 'Wybierz tempo i zagraj z rywalem o podobnej sile.',
  ratedNeedsAccount: 'Partie rankingowe wymagają konta.',
  ratedOnlyStandard: 'Rankingowe są tylko zwykłe szachy z zegarem.',
  otherPairing: 'Chess960 lub bez zegara',
  ways: 'Inne sposoby gry',
  links: {
    computer: ['Komputer', 'Sześć sal, od Szkoły po Bestię'],
    friend: ['Znajomy', 'Wyślij link, który otworzy każdy'],
    players: ['Gracze online', 'Wyzwij kogoś, kto tu jest'],
    correspondence: ['Korespondencyjne', 'Dni na każdy ruch'],
    tournaments: ['Turnieje', 'Sit & Go, Arena i system szwajcarski'],
    turbo: ['Turbo Live', 'Dwa tłumy głosują na jednej szachownicy'],
    practice: ['Trening Turbo', 'Poznaj tłum, potem zmierz się z Bossem'],
  },
  variants: 'Kącik gier',
  families: {
    chess: 'Zwykłe lub Chess960: z kodem stołu, na jednym urządzeniu albo na trzech łagodnych poziomach.',
    four: 'Cztery armie na krzyżu. Zamatowani kamienieją, a lider nosi koronę.',
    wild: 'Gryf i Pegaz wstępują w szeregi, dla dwóch lub czterech graczy.',
    chesstalt: 'Poświęcaj bierki za dodatkowe ruchy albo je wymieniaj. Zacznij od Duel Chaos.',
  },
  blurbs,
  diagram: (name) => `${name}, pozycja początkowa`,
  code: { title: 'Masz kod?', label: 'Kod stołu', join: 'Dołącz', watch: 'Oglądaj', unknown: 'Żaden stół nie ma tego kodu. Sprawdź go u gospodarza.', malformed: 'Kod stołu to pięć liter.', full: 'Przy tym stole nie ma już miejsc, ale możesz oglądać.' },
  top: { title: (speed) => `Top 10: ${speed}`, rank: 'Nr', player: 'Gracz', rating: 'Ranking', empty: 'Nikt nie ma jeszcze ustalonego rankingu. Pierwsze miejsce jest do wzięcia.' },
  paused: (until) => `Z powodu kilku opuszczonych partii kojarzenie rankingowe jest wstrzymane do ${until}. Nadal możesz grać towarzysko.`,
};
