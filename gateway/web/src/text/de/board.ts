import type { Translation } from '../../language/translation';
import type { board as english } from '../board';

export const board: Translation<typeof english> = {
  name: 'Brett',
  keys: 'Die Pfeiltasten wechseln das Feld. Die Eingabetaste nimmt eine Figur auf und setzt sie ab, Escape lässt sie los.',
  pieces: { K: 'König', Q: 'Dame', R: 'Turm', B: 'Läufer', N: 'Springer', P: 'Bauer', G: 'Greif', S: 'Pegasus' },
  armies: {
    white: 'Weiß',
    black: 'Schwarz',
    spades: 'Pik',
    hearts: 'Herz',
    diamonds: 'Karo',
    clubs: 'Kreuz',
    white1: 'Weiß 1',
    white2: 'Weiß 2',
    black1: 'Schwarz 1',
    black2: 'Schwarz 2',
    solo: 'Solo',
    team1: 'Team 1',
    team2: 'Team 2',
    stone: 'Stein',
  },
  piece: (army, piece) => `${piece} (${army})`,
  frozen: 'eingefroren',
  crowned: 'trägt die Krone',
  inCheck: 'im Schach',
  reachable: 'wählbar',
  promote: 'Umwandeln in',
};
