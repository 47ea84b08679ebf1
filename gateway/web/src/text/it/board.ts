import type { Translation } from '../../language/translation';
import type { board as english } from '../board';

export const board: Translation<typeof english> = {
  name: 'Scacchiera',
  keys: 'Le frecce spostano tra le case. Invio prende e posa un pezzo, Esc lo lascia.',
  pieces: { K: 're', Q: 'donna', R: 'torre', B: 'alfiere', N: 'cavallo', P: 'pedone', G: 'Grifone', S: 'Pegaso' },
  armies: {
    white: 'Bianco',
    black: 'Nero',
    spades: 'Picche',
    hearts: 'Cuori',
    diamonds: 'Quadri',
    clubs: 'Fiori',
    white1: 'Bianco 1',
    white2: 'Bianco 2',
    black1: 'Nero 1',
    black2: 'Nero 2',
    solo: 'Solitario',
    team1: 'Squadra 1',
    team2: 'Squadra 2',
    stone: 'Pietra',
  },
  piece: (army, piece) => `${piece} (${army})`,
  frozen: 'pezzo congelato',
  crowned: 'porta la corona',
  inCheck: 'sotto scacco',
  reachable: 'selezionabile',
  promote: 'Promuovi a',
};
