import { ComputerRoom, Level } from '@protocol/table';
import { formats } from '../../language/formats';
import type { Translation } from '../../language/translation';
import type { games as english } from '../games';

const { number, plural } = formats('de');

export const games: Translation<typeof english> = {
  families: { chess: 'Schach', four: 'Four Stressed', wild: 'Wild Stressed', chesstalt: 'Chesstalt' },
  variants: {
    standard: 'Schach',
    chess960: 'Chess960',
    four: 'Four Stressed',
    'four-pairs': 'Four Stressed Paare',
    wild: 'Wild Stressed',
    'wild-four': 'Wild zu viert',
    'wild-four-pairs': 'Wild Paare',
    'duel-chaos': 'Duel Chaos',
    'duel-classic': 'Duel Classic',
    'conquest-chaos': 'Conquest Chaos',
    'conquest-classic': 'Conquest Classic',
    'brawl-chaos': 'Brawl Chaos',
    'brawl-classic': 'Brawl Classic',
    'siege-chaos': 'Siege Chaos',
    'siege-classic': 'Siege Classic',
  },
  levels: { [Level.UNSPECIFIED]: 'Frei', [Level.EASY]: 'Leicht', [Level.TRICKY]: 'Trickreich', [Level.SHARP]: 'Scharf', [Level.STOCKFISH]: 'Computer' },
  rooms: {
    [ComputerRoom.UNSPECIFIED]: '',
    [ComputerRoom.SCHOOL]: 'Schule',
    [ComputerRoom.CAFE]: 'Café',
    [ComputerRoom.CLUB]: 'Verein',
    [ComputerRoom.TOURNAMENT]: 'Turnier',
    [ComputerRoom.GRANDMASTER]: 'Großmeister',
    [ComputerRoom.BEAST]: 'Bestie',
  },
  computer: (level) => `Computer (${level})`,
  openSeat: 'Freier Platz',
  clock: (minutes, seconds) => `${number(minutes)}+${seconds}`,
  days: (n) => plural(n, { one: '# Tag pro Zug', other: '# Tage pro Zug' }),
  perMove: (seconds) => (seconds > 60 ? `${number(seconds / 60)} min pro Zug` : `${seconds} s pro Zug`),
  noClock: 'Ohne Uhr',
  noCrown: 'Ohne Krone',
  draw: 'Remis',
  wins: (names, count) => `${names} ${count === 1 ? 'gewinnt' : 'gewinnen'}`,
  reasons: {
    checkmate: 'Durch Schachmatt.',
    stalemate: 'Durch Patt.',
    resignation: 'Durch Aufgabe.',
    repetition: 'Die Stellung kam dreimal vor.',
    'fifty-moves': 'Je fünfzig Züge ohne Schlagen oder Bauernzug.',
    'insufficient-material': 'Zum Mattsetzen blieb zu wenig Material.',
    'lone-king': 'Ein König blieb allein zurück.',
    'king-captured': 'Der König wurde geschlagen.',
    'last-king': 'Nach Punkten, als nur noch ein König übrig war.',
    'round-limit': 'Alle 150 Runden wurden gespielt.',
    timeout: 'Die Zeit ist abgelaufen.',
    abandoned: 'Ein Spieler hat die Partie verlassen.',
    'no-show': 'Ein Spieler hat keinen ersten Zug gemacht.',
    agreement: 'Durch Einigung.',
    'action-limit': 'Die Partie hat 2.000 Aktionen erreicht.',
  },
  winReasons: {
    stalemate: 'Nach Material, nach einem Patt.',
    'round-limit': 'Nach Punkten, nach allen 150 Runden.',
  },
};
