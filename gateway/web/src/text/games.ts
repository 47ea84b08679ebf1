import { ComputerRoom, Level } from '@protocol/table';
import type { Family, VariantId } from '../games/variants';
import { formats } from '../language/formats';

const { number, plural } = formats('en');

export const games = {
  families: { chess: 'Chess', four: 'Four Stressed', wild: 'Wild Stressed', chesstalt: 'Chesstalt' } satisfies Record<Family, string>,
  variants: {
    standard: 'Chess',
    chess960: 'Chess960',
    four: 'Four Stressed',
    'four-pairs': 'Four Stressed Pairs',
    wild: 'Wild Stressed',
    'wild-four': 'Wild for four',
    'wild-four-pairs': 'Wild Pairs',
    'duel-chaos': 'Duel Chaos',
    'duel-classic': 'Duel Classic',
    'conquest-chaos': 'Conquest Chaos',
    'conquest-classic': 'Conquest Classic',
    'brawl-chaos': 'Brawl Chaos',
    'brawl-classic': 'Brawl Classic',
    'siege-chaos': 'Siege Chaos',
    'siege-classic': 'Siege Classic',
  } satisfies Record<VariantId, string>,
  levels: { [Level.UNSPECIFIED]: 'Open', [Level.EASY]: 'Easy', [Level.TRICKY]: 'Tricky', [Level.SHARP]: 'Sharp', [Level.STOCKFISH]: 'Computer' } satisfies Record<Level, string>,
  rooms: {
    [ComputerRoom.UNSPECIFIED]: '',
    [ComputerRoom.SCHOOL]: 'School',
    [ComputerRoom.CAFE]: 'Café',
    [ComputerRoom.CLUB]: 'Club',
    [ComputerRoom.TOURNAMENT]: 'Tournament',
    [ComputerRoom.GRANDMASTER]: 'Grandmaster',
    [ComputerRoom.BEAST]: 'Beast',
  } satisfies Record<ComputerRoom, string>,
  computer: (level: string) => `${level} computer`,
  openSeat: 'Open seat',
  clock: (minutes: number, seconds: number) => `${number(minutes)}+${seconds}`,
  days: (n: number) => plural(n, { one: '# day a move', other: '# days a move' }),
  perMove: (seconds: number) => (seconds > 60 ? `${number(seconds / 60)} min a move` : `${seconds} s a move`),
  noClock: 'No clock',
  noCrown: 'No crown',
  draw: 'A draw',
  wins: (names: string, count: number) => `${names} ${plural(count, { one: 'wins', other: 'win' })}`,
  reasons: {
    checkmate: 'By checkmate.',
    stalemate: 'By stalemate.',
    resignation: 'By resignation.',
    repetition: 'The position came up three times.',
    'fifty-moves': 'Fifty moves each, with no capture or pawn move.',
    'insufficient-material': 'Too little was left to mate with.',
    'lone-king': 'A king was left alone.',
    'king-captured': 'The king was captured.',
    'last-king': 'On points, when only one king was left.',
    'round-limit': 'All 150 rounds were played.',
    timeout: 'Time ran out.',
    abandoned: 'A player left the game.',
    'no-show': 'A player made no first move.',
    agreement: 'By agreement.',
    'action-limit': 'The game reached 2,000 actions.',
  } as Record<string, string>,
  /** Those that most often draw, where they have given a winner. */
  winReasons: {
    stalemate: 'On material, after a stalemate.',
    'round-limit': 'On points, after all 150 rounds.',
  } as Record<string, string>,
};
