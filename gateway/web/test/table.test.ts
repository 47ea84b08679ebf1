import assert from 'node:assert/strict';
import { test } from 'node:test';
import { create } from '@bufbuild/protobuf';
import { PlySchema } from '@protocol/rules';
import { beatMs, pacer } from '../src/screens/table/pace';
import { recentActions } from '../src/screens/table/recent';
import { table } from '../src/text/table';

test('computers move a beat apart, and nothing overtakes them', ({ mock }) => {
  mock.timers.enable({ apis: ['setTimeout'] });
  const shown: string[] = [];
  const pace = pacer<string>((item) => item.startsWith('computer'), (items) => shown.push(items.join('+')));
  for (const item of ['person', 'computer1', 'clock', 'computer2', 'computer3', 'offer']) pace.add(item);
  assert.deepEqual(shown.splice(0), ['person', 'computer1', 'clock']);
  for (const want of [['computer2'], ['computer3+offer'], []]) {
    mock.timers.tick(beatMs);
    assert.deepEqual(shown.splice(0), want);
  }
});

test('a flood of moves is drawn once a beat, and is over four beats after it ends', ({ mock }) => {
  mock.timers.enable({ apis: ['setTimeout'] });
  const shown: number[][] = [];
  const pace = pacer<number>(() => true, (items) => shown.push(items));
  const moves = [...Array(600).keys()];
  for (const move of moves) {
    pace.add(move);
    mock.timers.tick(beatMs / 50);
  }
  for (let beat = 0; beat < 4; beat++) mock.timers.tick(beatMs);
  assert.deepEqual(shown.flat(), moves);
  assert.equal(shown.length, 1 + 600 / 50 + 4);
});

test('each seat’s last turn is marked, and between two seats only the last of all', () => {
  const recent = (seats: number, order: string) => recentActions([...order].map((seat, i) => create(PlySchema, { seat: Number(seat), action: String(i) })), seats).join('');
  assert.deepEqual([recent(2, ''), recent(2, '010'), recent(2, '01100')], ['', '2', '34']);
  assert.deepEqual([recent(4, '012301'), recent(4, '0123013013'), recent(3, '0012001')], ['2345', '789', '3456']);
});

test('one point is singular', () => {
  assert.deepEqual([0, 2, 3, 4, 6].map(table.points), ['0 pts', '⅔ pt', '1 pt', '1⅓ pts', '2 pts']);
});
