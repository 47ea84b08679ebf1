import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fromFen } from '../src/board/fen';
import { bareMove, chessMove, moveFromSan } from '../src/games/move';
import { say, write } from '../src/games/notation';

const start = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR';

const cases: [position: string, action: string, san: string, figurine: string, long: string, spoken: string][] = [
  [start, 'e2e4', 'e4', 'e4', 'e2–e4', 'Pawn e4'],
  ['8/8/8/4k3/8/8/8/4K1N1', 'g1f3', 'Nf3+', '♘f3+', 'Ng1–f3+', 'Knight f3, check'],
  ['4k3/8/8/3pP3/8/8/8/4K3', 'e5d6', 'exd6', 'exd6', 'e5×d6', 'Pawn e5 takes d6'],
  ['r3k3/1P6/8/8/8/8/8/4K3', 'b7a8q', 'bxa8=Q+', 'bxa8=♕+', 'b7×a8=Q+', 'Pawn b7 takes a8, promotes to queen, check'],
  ['5k2/8/8/8/8/8/8/4K2R', 'e1g1', 'O-O+', 'O-O+', 'O-O+', 'Castles kingside, check'],
  ['1rk5/8/8/8/8/8/8/4K3', 'c8b8', 'O-O-O', 'O-O-O', 'O-O-O', 'Castles queenside'],
  ['4k3/8/8/8/8/5N2/8/1N2K3', 'b1d2', 'Nbd2', '♘bd2', 'Nb1–d2', 'Knight b1 d2'],
  ['4k3/8/8/R7/8/8/8/R3K3', 'a1a3', 'R1a3', '♖1a3', 'Ra1–a3', 'Rook a1 a3'],
  ['6k1/8/8/8/8/Q7/8/Q1Q1K3', 'a1b2', 'Qa1b2', '♕a1b2', 'Qa1–b2', 'Queen a1 b2'],
  // The other knight is pinned.
  ['4k3/8/8/b7/8/2N5/8/4K1N1', 'g1e2', 'Ne2', '♘e2', 'Ng1–e2', 'Knight e2'],
  ['6k1/5ppp/8/8/8/8/8/R3K3', 'a1a8', 'Ra8#', '♖a8#', 'Ra1–a8#', 'Rook a8, checkmate'],
  // The only ways out: a pawn's double step, and en passant.
  ['1R6/3p4/8/k7/8/1K5R/8/5B2', 'h3h5', 'Rh5+', '♖h5+', 'Rh3–h5+', 'Rook h5, check'],
  ['1R6/8/8/k7/p7/K7/1P6/5B2', 'b2b4', 'b4+', 'b4+', 'b2–b4+', 'Pawn b4, check'],
  ['1R6/8/8/k7/8/K7/1P6/5B2', 'b2b4', 'b4#', 'b4#', 'b2–b4#', 'Pawn b4, checkmate'],
];

test('a move reads the same from its SAN and from its board', () => {
  for (const [position, action, ...want] of cases) {
    for (const move of [moveFromSan(action, want[0]), chessMove(fromFen(position), action)]) {
      assert.deepEqual([write(move, 'san'), write(move, 'figurine'), write(move, 'long'), say(move)], want);
    }
  }
});

test('a move whose piece is not known has its two squares', () => {
  assert.equal(write(bareMove('k14k12'), 'san'), 'k14–k12');
  assert.equal(say(bareMove('k14k12')), 'k14 k12');
});
