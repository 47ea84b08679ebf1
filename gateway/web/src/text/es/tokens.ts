import { TokenReason } from '@protocol/wallet';
import { formats } from '../../language/formats';
import type { Translation } from '../../language/translation';
import type { tokens as english } from '../tokens';
import { common } from './common';

const { plural } = formats('es');

export const tokens: Translation<typeof english> = {
  title: 'Fichas',
  lead: 'Las fichas no tienen valor monetario y nunca pasan de un jugador a otro.',
  earned: 'Ganadas',
  earnedNote: 'Sirven para todo.',
  bought: 'Compradas',
  boughtNote: 'Solo para tableros y entradas de Turbo Live, donde se gastan primero.',
  claim: 'Reclamar 200 fichas gratis',
  nextClaim: (left) => `Otras 200 en ${left}`,
  winningsLeft: (left, resetMs) => `Las salas del ordenador aún pueden darte ${common.tokens(left)} en ganancias antes del ${common.moment(resetMs)}.`,
  history: {
    title: 'Historial',
    what: 'Concepto',
    change: 'Cambio',
    balance: 'Saldo',
    boughtPart: (change) => `compradas: ${common.change(change)}`,
    reasons: {
      [TokenReason.UNSPECIFIED]: 'Otro',
      [TokenReason.WELCOME]: 'Regalo de bienvenida',
      [TokenReason.CLAIM]: 'Fichas gratis',
      [TokenReason.PURCHASE]: 'Compra',
      [TokenReason.BOARD]: 'Tablero',
      [TokenReason.ENTRY]: 'Entrada',
      [TokenReason.TOP_UP]: 'Reenganche',
      [TokenReason.BECAME_BOT]: 'Conversión en bot',
      [TokenReason.DELETION]: 'Cuenta eliminada',
      [TokenReason.REFUND]: 'Reembolso',
      [TokenReason.WINNINGS]: 'Ganancias',
      [TokenReason.CORRECTION]: 'Corrección',
    },
    places: { table: 'una partida', tournament: 'un torneo', room: 'Turbo Live' },
  },
  controls: {
    title: 'Control de gastos',
    thisMonth: (bought) => `Este mes (UTC) has comprado ${common.tokens(bought)}.`,
    limit: 'Límite mensual',
    limitHint: 'El máximo de fichas que puedes comprar en un mes. Déjalo vacío para no poner límite.',
    badLimit: 'Escribe un número entero de hasta nueve cifras, o nada.',
    save: 'Guardar el límite',
    saved: 'Límite guardado.',
    pauseFor: 'Pausar las compras durante',
    days: (n) => plural(n, { one: '# día', other: '# días' }),
    pause: 'Pausar las compras',
    warning: (untilMs) => `No podrás comprar fichas hasta el ${common.moment(untilMs)}. Una pausa se puede alargar, pero nunca acortar.`,
    paused: (untilMs) => `Las compras están en pausa hasta el ${common.moment(untilMs)}.`,
  },
};
