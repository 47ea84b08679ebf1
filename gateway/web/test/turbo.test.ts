import assert from 'node:assert/strict';
import { test } from 'node:test';
import { create, type MessageInitShape } from '@bufbuild/protobuf';
import { RoundClosedSchema, Team, VoterSchema, type RoundClosed, type Voter } from '@protocol/turbo';
import { write } from '../src/games/notation';
import { followVoter } from '../src/screens/turbo/follow';
import { voteOf } from '../src/screens/turbo/notation';

type Own = Partial<Omit<Voter, '$typeName'>>;
type Round = Exclude<MessageInitShape<typeof RoundClosedSchema>, RoundClosed>;

/** A voter who has matched 4 of 9 moves, after a round in which their team played e2e4. */
function after(own: Own, round: Round = {}): [matched: number, counted: number, out: boolean] {
  const voter = create(VoterSchema, { team: Team.WHITE, agreed: 40_000, counted: 9, through: 18, ...own });
  const next = followVoter(voter, create(RoundClosedSchema, { round: 19, team: Team.WHITE, move: 'e2e4', counts: true, absenceCounts: true, ...round }));
  return [next.agreed / 10_000, next.counted, next.out];
}

const match = { round: 19, move: 'e2e4' };

test('a round counts towards agreement as the room counts it', () => {
  assert.deepEqual(after(match), [5, 10, false]);
  assert.deepEqual(after({ round: 19, move: 'd2d4' }), [4, 10, false]);
  assert.deepEqual(after({ round: 17, move: 'e2e4' }), [4, 10, false], 'an old vote is a miss');
  assert.deepEqual(after({}, { absenceCounts: false }), [4, 9, false]);
  assert.deepEqual(after({ fromRound: 20 }), [4, 9, false]);
  assert.deepEqual(after(match, { counts: false }), [4, 9, false]);
  assert.deepEqual(after({}, { team: Team.BLACK }), [4, 9, false]);
  assert.deepEqual(after({ ...match, through: 19 }), [4, 9, false], 'a round is taken in once');
});

test('a check cuts only those below the line', () => {
  const check = { checked: true, figures: { line: 5000 } };
  assert.deepEqual(after({}, check), [4, 10, true]);
  assert.deepEqual(after(match, check), [5, 10, false]);
  assert.deepEqual(after({ skipsCheck: true }, check), [4, 10, false]);
  assert.deepEqual(after({ agreed: 0, counted: 8 }, check), [0, 9, false]);
});

test('a vote is written in long notation', () => {
  const written = (move: string, fen?: string) => write(voteOf(move, fen), 'long');
  const fen = 'r3k3/1P6/8/3pP3/8/8/8/4K1NR w - d6 0 1';
  assert.deepEqual(['g1f3', 'e5d6', 'b7a8q', 'e8c8'].map((move) => written(move, fen)), ['Ng1–f3', 'e5×d6', 'b7×a8=Q', 'O-O-O']);
  assert.equal(written('g1f3'), 'g1–f3');
});
