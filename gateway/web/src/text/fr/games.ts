import { ComputerRoom, Level } from '@protocol/table';
import { formats } from '../../language/formats';
import type { Translation } from '../../language/translation';
import type { games as english } from '../games';

const { number, plural } = formats('fr');

export const games: Translation<typeof english> = {
  families: { chess: 'Échecs', four: 'Four Stressed', wild: 'Wild Stressed', chesstalt: 'Chesstalt' },
  variants: {
    standard: 'Échecs',
    chess960: 'Chess960',
    four: 'Four Stressed',
    'four-pairs': 'Four Stressed en équipes',
    wild: 'Wild Stressed',
    'wild-four': 'Wild à quatre',
    'wild-four-pairs': 'Wild en équipes',
    'duel-chaos': 'Duel Chaos',
    'duel-classic': 'Duel Classic',
    'conquest-chaos': 'Conquest Chaos',
    'conquest-classic': 'Conquest Classic',
    'brawl-chaos': 'Brawl Chaos',
    'brawl-classic': 'Brawl Classic',
    'siege-chaos': 'Siege Chaos',
    'siege-classic': 'Siege Classic',
  },
  levels: { [Level.UNSPECIFIED]: 'Libre', [Level.EASY]: 'Facile', [Level.TRICKY]: 'Rusé', [Level.SHARP]: 'Redoutable', [Level.STOCKFISH]: 'Ordinateur' },
  rooms: {
    [ComputerRoom.UNSPECIFIED]: '',
    [ComputerRoom.SCHOOL]: 'École',
    [ComputerRoom.CAFE]: 'Café',
    [ComputerRoom.CLUB]: 'Club',
    [ComputerRoom.TOURNAMENT]: 'Tournoi',
    [ComputerRoom.GRANDMASTER]: 'Grand maître',
    [ComputerRoom.BEAST]: 'Monstre',
  },
  computer: (level) => `Ordinateur (${level})`,
  openSeat: 'Place libre',
  clock: (minutes, seconds) => `${number(minutes)}+${seconds}`,
  days: (n) => plural(n, { one: '# jour par coup', other: '# jours par coup' }),
  perMove: (seconds) => (seconds > 60 ? `${number(seconds / 60)} min par coup` : `${seconds} s par coup`),
  noClock: 'Sans pendule',
  noCrown: 'Sans couronne',
  draw: 'Partie nulle',
  // An army’s name is plural by itself.
  wins: (names, count) => (/^(Blancs|Noirs|Piques|Cœurs|Carreaux|Trèfles)$/.test(names) ? `Les ${names} gagnent` : `${names} ${plural(count, { one: 'gagne', other: 'gagnent' })}`),
  reasons: {
    checkmate: 'Par échec et mat.',
    stalemate: 'Par pat.',
    resignation: 'Par abandon.',
    repetition: 'La position s’est répétée trois fois.',
    'fifty-moves': 'Cinquante coups chacun, sans prise ni coup de pion.',
    'insufficient-material': 'Matériel insuffisant pour mater.',
    'lone-king': 'Un roi est resté seul.',
    'king-captured': 'Le roi a été pris.',
    'last-king': 'Aux points, quand il n’est resté qu’un roi.',
    'round-limit': 'Les 150 tours ont été joués.',
    timeout: 'Temps écoulé.',
    abandoned: 'Un joueur a quitté la partie.',
    'no-show': 'Un joueur n’a pas joué son premier coup.',
    agreement: 'Par accord mutuel.',
    'action-limit': 'La partie a atteint 2 000 actions.',
  },
  winReasons: {
    stalemate: 'Au matériel, après un pat.',
    'round-limit': 'Aux points, après les 150 tours.',
  },
};
