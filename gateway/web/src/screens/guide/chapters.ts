// What each chapter of the guide holds, in order. The words are in text/guide.ts, under the same names.
import type { guide } from '../../text/guide';
import { examples as shown, type Example } from './examples';

export type ChapterId = keyof typeof guide.chapters;
export type Reader = keyof typeof guide.readers;

export interface Part {
  id: keyof typeof guide.parts;
  examples?: Example[];
  /** It is on this reader's path only. */
  only?: Reader;
}

export interface Chapter {
  id: ChapterId;
  /** Its emblem. */
  piece: string;
  parts: Part[];
  /** It ends with the usual questions. */
  questions?: boolean;
  /** Where to try it. */
  next: string;
}

const pieces = [shown.rook, shown.bishop, shown.queen, shown.knight, shown.king, shown.pawn];

export const chapters: Chapter[] = [
  {
    id: 'chess',
    piece: 'K',
    parts: [{ id: 'aim', examples: [shown.chessStart] }, { id: 'pieces', examples: pieces }, { id: 'specialMoves' }, { id: 'endings', examples: [shown.mate, shown.stalemate] }, { id: 'clocks' }],
    next: '/play/computer',
  },
  {
    id: 'chess960',
    piece: 'B',
    parts: [{ id: 'shuffle', examples: [shown.shuffled] }, { id: 'castling960', examples: [shown.castling960] }],
    next: '/play/games/chess960',
  },
  {
    id: 'four',
    piece: 'R',
    parts: [{ id: 'fourArmies', examples: [shown.fourStart] }, { id: 'stone', examples: [shown.fourMate] }, { id: 'points' }, { id: 'pairs' }],
    next: '/play/games/four',
  },
  {
    id: 'wild',
    piece: 'G',
    parts: [{ id: 'wildBoard', examples: [shown.wildStart] }, { id: 'pegasus', examples: [shown.pegasus] }, { id: 'griffin', examples: [shown.griffin] }, { id: 'wildFour', examples: [shown.wildFour] }],
    next: '/play/games/wild',
  },
  {
    id: 'chesstalt',
    piece: 'Q',
    parts: [
      { id: 'firstIdeas', only: 'newcomer', examples: [shown.mate] },
      { id: 'pieces', only: 'newcomer', examples: pieces },
      { id: 'differences', only: 'player' },
      { id: 'modes', examples: [shown.duel, shown.conquest, shown.brawl, shown.siege] },
      { id: 'leagues' },
      { id: 'sacrifice', examples: [shown.sacrifice] },
      { id: 'trade', examples: [shown.tradeDown, shown.tradeUp] },
      { id: 'winning' },
    ],
    questions: true,
    next: '/play/games/duel-chaos',
  },
  { id: 'turbo', piece: 'P', parts: [{ id: 'voting', examples: [shown.vote] }, { id: 'cut' }, { id: 'rewards' }], next: '/turbo/practice' },
  { id: 'tokens', piece: 'N', parts: [{ id: 'earning', examples: [shown.prize] }, { id: 'spending' }, { id: 'rating' }, { id: 'otherRatings' }], next: '/profile' },
];
