import type { Translation } from '../../language/translation';
import type { board as english } from '../board';

export const board: Translation<typeof english> = {
  name: 'Szachownica',
  keys: 'Strzałki przenoszą między polami. Enter podnosi i stawia bierkę, a Escape ją puszcza.',
  pieces: { K: 'król', Q: 'hetman', R: 'wieża', B: 'goniec', N: 'skoczek', P: 'pion', G: 'Gryf', S: 'Pegaz' },
  armies: {
    white: 'Białe',
    black: 'Czarne',
    spades: 'Piki',
    hearts: 'Kiery',
    diamonds: 'Kara',
    clubs: 'Trefle',
    white1: 'Białe 1',
    white2: 'Białe 2',
    black1: 'Czarne 1',
    black2: 'Czarne 2',
    solo: 'Solo',
    team1: 'Drużyna 1',
    team2: 'Drużyna 2',
    stone: 'Kamień',
  },
  piece: (army, piece) => `${piece} (${army})`,
  frozen: 'zamrożenie',
  crowned: 'w koronie',
  inCheck: 'w szachu',
  reachable: 'można wybrać',
  promote: 'Wybierz figurę',
};
