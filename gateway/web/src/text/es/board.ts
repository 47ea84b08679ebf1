import type { Translation } from '../../language/translation';
import type { board as english } from '../board';

export const board: Translation<typeof english> = {
  name: 'Tablero',
  keys: 'Las flechas mueven entre casillas. Intro levanta y coloca una pieza, y Escape la suelta.',
  pieces: { K: 'rey', Q: 'dama', R: 'torre', B: 'alfil', N: 'caballo', P: 'peón', G: 'Grifo', S: 'Pegaso' },
  armies: {
    white: 'Blancas',
    black: 'Negras',
    spades: 'Picas',
    hearts: 'Corazones',
    diamonds: 'Diamantes',
    clubs: 'Tréboles',
    white1: 'Blancas 1',
    white2: 'Blancas 2',
    black1: 'Negras 1',
    black2: 'Negras 2',
    solo: 'Solitario',
    team1: 'Equipo 1',
    team2: 'Equipo 2',
    stone: 'Piedra',
  },
  piece: (army, piece) => `${piece} (${army})`,
  frozen: 'pieza congelada',
  crowned: 'lleva la corona',
  inCheck: 'en jaque',
  reachable: 'se puede elegir',
  promote: 'Promocionar a',
};
