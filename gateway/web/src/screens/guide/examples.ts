// The guide's diagrams, as games for the server to replay. Their captions are in text/guide.ts, under the same names.
import type { Arrow } from '../../board/Arrows';
import type { VariantId } from '../../games/variants';
import type { guide } from '../../text/guide';

export type FrameId = keyof typeof guide.captions;

/** A trade in its three parts. A piece is its letter, `@` and its square. */
export interface Trade {
  sold: string[];
  bought: string[];
  change: string[];
}

export interface Frame {
  id: FrameId;
  /** What is played after the frame before. */
  actions?: string[];
  trade?: Trade;
  /** The piece on this square has its legal moves marked. */
  reach?: string;
  /** The home zone of this seat is framed. */
  home?: number;
  arrows?: Arrow[];
}

/** One diagram, or several to step through. */
export interface Example {
  variant: VariantId;
  fen?: string;
  frames: [Frame, ...Frame[]];
}

function actionsOf({ actions = [], trade }: Frame): string[] {
  if (!trade) return actions;
  return [...actions, `trade:${trade.sold.map((piece) => piece.slice(2)).join(',')}>${[...trade.bought, ...trade.change].join(',')}`];
}

/** The rules call for one frame of an example. */
export const replayOf = ({ variant, fen, frames }: Example, frame: number) => ({ variant, fen, actions: frames.slice(0, frame + 1).flatMap(actionsOf) });

const still = (variant: VariantId, frame: Frame, fen?: string): Example => ({ variant, fen, frames: [frame] });
const moves = (line: string) => line.split(' ');
const alone = (id: FrameId, rank4: string) => still('standard', { id, reach: 'd4' }, `k7/7p/8/8/${rank4}/8/P7/7K w - -`);

export const examples = {
  chessStart: still('standard', { id: 'chessStart' }),
  rook: alone('rook', '3R4'),
  bishop: alone('bishop', '3B4'),
  queen: alone('queen', '3Q4'),
  knight: alone('knight', '3N4'),
  king: still('standard', { id: 'king', reach: 'd4' }, 'k7/7p/8/8/3K4/8/P7/8 w - -'),
  pawn: still('standard', { id: 'pawn', reach: 'd4' }, 'k7/8/8/4n3/3P4/8/8/7K w - -'),
  mate: still('standard', { id: 'mate', actions: ['d1d8'] }, '6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - -'),
  stalemate: still('standard', { id: 'stalemate', actions: ['g1g6'] }, '7k/5K2/8/8/8/8/8/6Q1 w - -'),

  shuffled: still('chess960', { id: 'shuffled' }, 'nrbkqbrn/pppppppp/8/8/8/8/PPPPPPPP/NRBKQBRN w KQkq -'),
  castling960: {
    variant: 'chess960',
    fen: '1r3k1r/pppppppp/8/8/8/8/PPPPPPPP/1R3K1R w KQkq -',
    frames: [{ id: 'beforeCastling', arrows: [{ action: 'f1b1' }] }, { id: 'afterCastling', actions: ['f1b1'] }],
  },

  fourStart: still('four', { id: 'fourStart' }),
  fourMate: {
    variant: 'four',
    frames: [
      { id: 'fourThreat', actions: moves('h2h3 b6c6 d13d12 m11l11 g1h2 b5d5 e13e12 m10l10 h2f4 b11c11 k13k12 m4l4'), arrows: [{ action: 'f4d4' }] },
      { id: 'fourStone', actions: ['f4d4'] },
    ],
  },

  wildStart: still('wild', { id: 'wildStart' }),
  wildFour: still('wild-four', { id: 'wildFour' }),
  pegasus: still('wild', { id: 'pegasus', actions: moves('g1e5 e9e7 b2b3 e7e6'), reach: 'e5' }),
  griffin: still('wild', { id: 'griffin', actions: moves('e2e4 a9a8 d1e3 a8a7 e3f5 a7a6'), reach: 'f5' }),

  duel: still('duel-chaos', { id: 'duel', home: 0 }),
  conquest: still('conquest-chaos', { id: 'conquest', home: 0 }),
  brawl: still('brawl-chaos', { id: 'brawl', home: 0 }),
  siege: still('siege-chaos', { id: 'siege', home: 1 }),
  sacrifice: {
    variant: 'duel-chaos',
    frames: [
      { id: 'beforeSacrifice' },
      { id: 'rookGiven', actions: ['sac:c2'] },
      { id: 'firstMove', actions: ['d4e5'] },
      { id: 'payout', actions: ['e4d5', 'c6e5'] },
      { id: 'overflow', actions: ['sac:d1'] },
    ],
  },
  tradeDown: {
    variant: 'duel-chaos',
    frames: [{ id: 'beforeTradeDown' }, { id: 'tradedDown', trade: { sold: ['Q@d1'], bought: ['R@d2'], change: ['B@e2', 'P@d3'] } }],
  },
  tradeUp: {
    variant: 'duel-chaos',
    frames: [{ id: 'beforeTradeUp' }, { id: 'tradedUp', trade: { sold: ['R@c2', 'R@f2'], bought: ['Q@e2'], change: ['P@d3'] } }],
  },

  vote: {
    variant: 'standard',
    frames: [
      { id: 'votes', arrows: [{ action: 'e2e4', weight: 1, label: '12' }, { action: 'd2d4', weight: 0.5, label: '6' }, { action: 'g1f3', weight: 0.1, label: '2' }] },
      { id: 'voted', actions: ['e2e4'] },
    ],
  },
  prize: still('standard', { id: 'prize', actions: ['g5f7'] }, '6rk/6pp/8/6N1/8/8/6PP/6K1 w - -'),
} satisfies Record<string, Example>;
