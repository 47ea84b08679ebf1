import { ComputerRoom, Level } from '@protocol/table';
import { formats } from '../../language/formats';
import type { Translation } from '../../language/translation';
import type { games as english } from '../games';

const { number, plural } = formats('it');

export const games: Translation<typeof english> = {
  families: { chess: 'Scacchi', four: 'Four Stressed', wild: 'Wild Stressed', chesstalt: 'Chesstalt' },
  variants: {
    standard: 'Scacchi',
    chess960: 'Chess960',
    four: 'Four Stressed',
    'four-pairs': 'Four Stressed a coppie',
    wild: 'Wild Stressed',
    'wild-four': 'Wild a quattro',
    'wild-four-pairs': 'Wild a coppie',
    'duel-chaos': 'Duel Chaos',
    'duel-classic': 'Duel Classic',
    'conquest-chaos': 'Conquest Chaos',
    'conquest-classic': 'Conquest Classic',
    'brawl-chaos': 'Brawl Chaos',
    'brawl-classic': 'Brawl Classic',
    'siege-chaos': 'Siege Chaos',
    'siege-classic': 'Siege Classic',
  },
  levels: { [Level.UNSPECIFIED]: 'Libero', [Level.EASY]: 'Facile', [Level.TRICKY]: 'Astuto', [Level.SHARP]: 'Temibile', [Level.STOCKFISH]: 'Computer' },
  rooms: {
    [ComputerRoom.UNSPECIFIED]: '',
    [ComputerRoom.SCHOOL]: 'Scuola',
    [ComputerRoom.CAFE]: 'Caffè',
    [ComputerRoom.CLUB]: 'Circolo',
    [ComputerRoom.TOURNAMENT]: 'Torneo',
    [ComputerRoom.GRANDMASTER]: 'Grande maestro',
    [ComputerRoom.BEAST]: 'Belva',
  },
  computer: (level) => `Computer (${level})`,
  openSeat: 'Posto libero',
  clock: (minutes, seconds) => `${number(minutes)}+${seconds}`,
  days: (n) => plural(n, { one: '# giorno a mossa', other: '# giorni a mossa' }),
  perMove: (seconds) => (seconds > 60 ? `${number(seconds / 60)} min a mossa` : `${seconds} s a mossa`),
  noClock: 'Senza tempo',
  noCrown: 'Senza corona',
  draw: 'Patta',
  wins: (names, count) => `${plural(count, { one: 'Vince', other: 'Vincono' })} ${names}`,
  reasons: {
    checkmate: 'Per scacco matto.',
    stalemate: 'Per stallo.',
    resignation: 'Per abbandono.',
    repetition: 'La posizione si è ripetuta tre volte.',
    'fifty-moves': 'Cinquanta mosse a testa senza catture né mosse di pedone.',
    'insufficient-material': 'Materiale insufficiente per dare matto.',
    'lone-king': 'Un re è rimasto solo.',
    'king-captured': 'Il re è stato catturato.',
    'last-king': 'Ai punti, quando è rimasto un solo re.',
    'round-limit': 'Sono stati giocati tutti i 150 giri.',
    timeout: 'Tempo scaduto.',
    abandoned: 'Un giocatore ha lasciato la partita.',
    'no-show': 'Un giocatore non ha fatto la prima mossa.',
    agreement: 'Per accordo.',
    'action-limit': 'La partita ha raggiunto 2000 azioni.',
  },
  winReasons: {
    stalemate: 'Per materiale, dopo uno stallo.',
    'round-limit': 'Ai punti, dopo tutti i 150 giri.',
  },
};
