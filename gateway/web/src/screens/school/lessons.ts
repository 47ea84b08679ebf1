// The positions of the seven lessons. Their words are in text/school.ts, under the same names.
import type { school } from '../../text/school';

export type LessonId = keyof typeof school.lessons;
export type StepId = keyof typeof school.steps;

export interface Step {
  id: StepId;
  /** The usual start, if left out. */
  fen?: string;
  /** Moves that are already made when the step opens. */
  before?: string[];
  /** The pupil's moves, with the replies between them. The last is the pupil's. */
  line: string[];
  /** Other right moves, in a step of one move. */
  also?: string[];
  /** Any move that does this is right too, as the server judges it. */
  goal?: 'check' | 'mate';
  /** The square to reach is framed. */
  framed?: boolean;
}

export interface Lesson {
  id: LessonId;
  /** Its emblem. */
  piece: string;
  steps: Step[];
}

const italian = ['e2e4', 'e7e5', 'g1f3', 'b8c6', 'f1c4', 'f8c5'];

export const lessons: Lesson[] = [
  {
    id: 'movement',
    piece: 'P',
    steps: [
      { id: 'rook', fen: '6k1/6p1/8/8/8/8/1R4P1/6K1 w - -', line: ['b2b6'], framed: true },
      { id: 'bishop', fen: '6k1/6p1/8/8/8/8/6P1/2B3K1 w - -', line: ['c1g5'], framed: true },
      { id: 'queen', fen: '6k1/6p1/8/8/8/8/6P1/3Q2K1 w - -', line: ['d1a4'], framed: true },
      { id: 'king', fen: '6k1/6p1/8/8/8/3K4/6P1/8 w - -', line: ['d3e4'], framed: true },
      { id: 'knight', line: ['g1f3'], framed: true },
      { id: 'pawn', line: ['e2e4'], framed: true },
    ],
  },
  {
    id: 'captures',
    piece: 'B',
    steps: [
      { id: 'take', fen: '6k1/6pp/8/3n4/8/8/6PP/3R2K1 w - -', line: ['d1d5'] },
      { id: 'pawnTakes', fen: '6k1/6pp/8/3bp3/4P3/8/6PP/6K1 w - -', line: ['e4d5'] },
      { id: 'worth', fen: '6k1/6pp/2q5/5p2/3N4/8/6PP/6K1 w - -', line: ['d4c6'] },
      { id: 'guarded', fen: '4k3/3r1pp1/8/7n/8/8/5PP1/3Q2K1 w - -', line: ['d1h5'] },
    ],
  },
  {
    id: 'check',
    piece: 'K',
    steps: [
      { id: 'giveCheck', fen: '4k3/8/8/8/8/8/8/R5K1 w - -', line: ['a1e1'], goal: 'check' },
      { id: 'flee', fen: 'r5k1/8/8/8/8/8/3P4/4K3 b - -', before: ['a8e8'], line: ['e1f2'], also: ['e1d1', 'e1f1'] },
      { id: 'block', fen: 'r5k1/8/8/8/8/8/5P2/3RKB2 b - -', before: ['a8e8'], line: ['f1e2'] },
      { id: 'takeChecker', fen: 'r5k1/5pp1/8/1B6/8/8/5PP1/4K3 b - -', before: ['a8e8'], line: ['b5e8'] },
      { id: 'mate', fen: '7k/5K2/8/8/8/8/8/6Q1 w - -', line: ['g1g7'], goal: 'mate' },
    ],
  },
  {
    id: 'special',
    piece: 'R',
    steps: [
      { id: 'castleShort', fen: '6k1/5ppp/8/8/8/8/PPP2PPP/R3K2R w KQ -', line: ['e1g1'], framed: true },
      { id: 'castleLong', fen: '6k1/5ppp/b7/8/8/8/PPP2PPP/R3K2R w KQ -', line: ['e1c1'] },
      { id: 'enPassant', fen: '6k1/3p2p1/8/4P3/8/8/6P1/6K1 b - -', before: ['d7d5'], line: ['e5d6'], framed: true },
      { id: 'promote', fen: '8/1P4k1/6p1/8/8/8/6P1/6K1 w - -', line: ['b7b8q'] },
      { id: 'underpromote', fen: '8/2q1P1k1/8/8/8/8/5PP1/5K2 w - -', line: ['e7e8n', 'g7f7', 'e8c7'] },
    ],
  },
  {
    id: 'mates',
    piece: 'Q',
    steps: [
      { id: 'backRank', fen: '6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - -', line: ['d1d8'], goal: 'mate' },
      { id: 'doubled', fen: '2r3k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - -', line: ['e2e8', 'c8e8', 'e1e8'], goal: 'mate' },
      { id: 'smothered', fen: '6rk/6pp/8/6N1/8/8/6PP/6K1 w - -', line: ['g5f7'], goal: 'mate' },
      { id: 'queenGift', fen: '4r2k/6pp/7N/3Q4/8/8/5PPP/5K2 w - -', line: ['d5g8', 'e8g8', 'h6f7'], goal: 'mate' },
      { id: 'ladder', fen: '8/4k3/R7/1R6/8/8/8/6K1 w - -', line: ['b5b7', 'e7d8', 'a6a8'], goal: 'mate' },
    ],
  },
  {
    id: 'tactics',
    piece: 'N',
    steps: [
      { id: 'fork', fen: 'r3k3/5ppp/8/3N4/8/8/5PPP/6K1 w - -', line: ['d5c7', 'e8e7', 'c7a8'] },
      { id: 'pin', fen: '4k3/5ppp/2q5/8/P7/8/5PPP/5BK1 w - -', line: ['f1b5', 'c6b5', 'a4b5'] },
      { id: 'skewer', fen: '3q4/8/8/3k4/8/8/5PPP/R5K1 w - -', line: ['a1d1', 'd5e6', 'd1d8'] },
      { id: 'discovery', fen: '3q2k1/5ppp/8/8/8/3B4/5PPP/3R2K1 w - -', line: ['d3h7', 'g8h7', 'd1d8'] },
    ],
  },
  {
    id: 'opening',
    piece: 'P',
    steps: [
      { id: 'centre', line: ['e2e4'], also: ['d2d4'] },
      { id: 'knightOut', before: italian.slice(0, 2), line: ['g1f3'], also: ['b1c3'] },
      { id: 'bishopOut', before: italian.slice(0, 4), line: ['f1c4'], also: ['f1b5'] },
      { id: 'shelter', before: italian, line: ['e1g1'] },
      { id: 'earlyQueen', before: ['e2e4', 'e7e5', 'f1c4', 'b8c6', 'd1h5'], line: ['g7g6'], also: ['d8e7', 'd8f6', 'g8h6', 'd7d5'] },
    ],
  },
];
