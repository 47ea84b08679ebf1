import { ComputerRoom, Level } from '@protocol/table';
import { formats } from '../../language/formats';
import type { Translation } from '../../language/translation';
import type { games as english } from '../games';

const { number, plural } = formats('es');

export const games: Translation<typeof english> = {
  families: { chess: 'Ajedrez', four: 'Four Stressed', wild: 'Wild Stressed', chesstalt: 'Chesstalt' },
  variants: {
    standard: 'Ajedrez',
    chess960: 'Chess960',
    four: 'Four Stressed',
    'four-pairs': 'Four Stressed por parejas',
    wild: 'Wild Stressed',
    'wild-four': 'Wild para cuatro',
    'wild-four-pairs': 'Wild por parejas',
    'duel-chaos': 'Duel Chaos',
    'duel-classic': 'Duel Classic',
    'conquest-chaos': 'Conquest Chaos',
    'conquest-classic': 'Conquest Classic',
    'brawl-chaos': 'Brawl Chaos',
    'brawl-classic': 'Brawl Classic',
    'siege-chaos': 'Siege Chaos',
    'siege-classic': 'Siege Classic',
  },
  levels: { [Level.UNSPECIFIED]: 'Libre', [Level.EASY]: 'Fácil', [Level.TRICKY]: 'Astuto', [Level.SHARP]: 'Incisivo', [Level.STOCKFISH]: 'Ordenador' },
  rooms: {
    [ComputerRoom.UNSPECIFIED]: '',
    [ComputerRoom.SCHOOL]: 'Escuela',
    [ComputerRoom.CAFE]: 'Café',
    [ComputerRoom.CLUB]: 'Club',
    [ComputerRoom.TOURNAMENT]: 'Torneo',
    [ComputerRoom.GRANDMASTER]: 'Gran maestro',
    [ComputerRoom.BEAST]: 'Bestia',
  },
  computer: (level) => `Ordenador (${level})`,
  openSeat: 'Asiento libre',
  clock: (minutes, seconds) => `${number(minutes)}+${seconds}`,
  days: (n) => plural(n, { one: '# día por jugada', other: '# días por jugada' }),
  perMove: (seconds) => (seconds > 60 ? `${number(seconds / 60)} min por jugada` : `${seconds} s por jugada`),
  noClock: 'Sin reloj',
  noCrown: 'Sin corona',
  draw: 'Tablas',
  // An army’s name is plural by itself.
  wins: (names, count) => `${/^(Blancas|Negras|Picas|Corazones|Diamantes|Tréboles)$/.test(names) ? 'Ganan' : plural(count, { one: 'Gana', other: 'Ganan' })} ${names}`,
  reasons: {
    checkmate: 'Por jaque mate.',
    stalemate: 'Por rey ahogado.',
    resignation: 'Por abandono.',
    repetition: 'La posición se repitió tres veces.',
    'fifty-moves': 'Cincuenta jugadas por bando sin capturas ni movimientos de peón.',
    'insufficient-material': 'Material insuficiente para dar mate.',
    'lone-king': 'Un rey se quedó solo.',
    'king-captured': 'El rey fue capturado.',
    'last-king': 'A los puntos, al quedar un solo rey.',
    'round-limit': 'Se jugaron las 150 rondas.',
    timeout: 'Se agotó el tiempo.',
    abandoned: 'Un jugador dejó la partida.',
    'no-show': 'Un jugador no hizo su primera jugada.',
    agreement: 'De mutuo acuerdo.',
    'action-limit': 'La partida llegó a 2000 acciones.',
  },
  winReasons: {
    stalemate: 'Por material, tras un ahogado.',
    'round-limit': 'A los puntos, tras las 150 rondas.',
  },
};
