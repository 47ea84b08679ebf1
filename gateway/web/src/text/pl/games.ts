import { ComputerRoom, Level } from '@protocol/table';
import { formats } from '../../language/formats';
import type { Translation } from '../../language/translation';
import type { games as english } from '../games';

const { number, plural } = formats('pl');

export const games: Translation<typeof english> = {
  families: { chess: 'Szachy', four: 'Four Stressed', wild: 'Wild Stressed', chesstalt: 'Chesstalt' },
  variants: {
    standard: 'Szachy',
    chess960: 'Chess960',
    four: 'Four Stressed',
    'four-pairs': 'Four Stressed w parach',
    wild: 'Wild Stressed',
    'wild-four': 'Wild dla czworga',
    'wild-four-pairs': 'Wild w parach',
    'duel-chaos': 'Duel Chaos',
    'duel-classic': 'Duel Classic',
    'conquest-chaos': 'Conquest Chaos',
    'conquest-classic': 'Conquest Classic',
    'brawl-chaos': 'Brawl Chaos',
    'brawl-classic': 'Brawl Classic',
    'siege-chaos': 'Siege Chaos',
    'siege-classic': 'Siege Classic',
  },
  levels: { [Level.UNSPECIFIED]: 'Wolne', [Level.EASY]: 'Łatwy', [Level.TRICKY]: 'Sprytny', [Level.SHARP]: 'Ostry', [Level.STOCKFISH]: 'Komputer' },
  rooms: {
    [ComputerRoom.UNSPECIFIED]: '',
    [ComputerRoom.SCHOOL]: 'Szkoła',
    [ComputerRoom.CAFE]: 'Kawiarnia',
    [ComputerRoom.CLUB]: 'Klub',
    [ComputerRoom.TOURNAMENT]: 'Turniej',
    [ComputerRoom.GRANDMASTER]: 'Arcymistrz',
    [ComputerRoom.BEAST]: 'Bestia',
  },
  computer: (level) => `Komputer (${level})`,
  openSeat: 'Wolne miejsce',
  clock: (minutes, seconds) => `${number(minutes)}+${seconds}`,
  days: (n) => `${plural(n, { one: '# dzień', few: '# dni', other: '# dni' })} na ruch`,
  perMove: (seconds) => (seconds > 60 ? `${number(seconds / 60)} min na ruch` : `${seconds} s na ruch`),
  noClock: 'Bez zegara',
  noCrown: 'Bez korony',
  draw: 'Remis',
  wins: (names) => `Wygrana: ${names}`,
  reasons: {
    checkmate: 'Przez mata.',
    stalemate: 'Przez pata.',
    resignation: 'Przez poddanie.',
    repetition: 'Pozycja powtórzyła się trzy razy.',
    'fifty-moves': 'Po pięćdziesiąt ruchów bez bicia i ruchu pionem.',
    'insufficient-material': 'Zostało za mało materiału, by dać mata.',
    'lone-king': 'Król został sam.',
    'king-captured': 'Król został zbity.',
    'last-king': 'Na punkty, gdy został tylko jeden król.',
    'round-limit': 'Rozegrano wszystkie 150 rund.',
    timeout: 'Skończył się czas.',
    abandoned: 'Gracz opuścił partię.',
    'no-show': 'Gracz nie wykonał pierwszego ruchu.',
    agreement: 'Za zgodą stron.',
    'action-limit': 'Partia osiągnęła 2000 działań.',
  },
  winReasons: {
    stalemate: 'Przewagą materiału, po pacie.',
    'round-limit': 'Na punkty, po 150 rundach.',
  },
};
