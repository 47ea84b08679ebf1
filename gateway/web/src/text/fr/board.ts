import type { Translation } from '../../language/translation';
import type { board as english } from '../board';

export const board: Translation<typeof english> = {
  name: 'Échiquier',
  keys: 'Les flèches déplacent de case en case. Entrée prend et pose une pièce, Échap la relâche.',
  pieces: { K: 'roi', Q: 'dame', R: 'tour', B: 'fou', N: 'cavalier', P: 'pion', G: 'Griffon', S: 'Pégase' },
  armies: {
    white: 'Blancs',
    black: 'Noirs',
    spades: 'Piques',
    hearts: 'Cœurs',
    diamonds: 'Carreaux',
    clubs: 'Trèfles',
    white1: 'Blancs 1',
    white2: 'Blancs 2',
    black1: 'Noirs 1',
    black2: 'Noirs 2',
    solo: 'Solo',
    team1: 'Équipe 1',
    team2: 'Équipe 2',
    stone: 'Pierre',
  },
  piece: (army, piece) => `${piece} (${army})`,
  frozen: 'pièce gelée',
  crowned: 'porte la couronne',
  inCheck: 'en échec',
  reachable: 'choix possible',
  promote: 'Promouvoir en',
};
