import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { PuzzleHelp } from '@protocol/puzzle';
import type { Page } from 'playwright-core';
import { binary } from '../cluster';
import { choose, follow, inspect, phone, press, sees, site, square, tapMove } from './harness';

const { visit, bot, cluster } = site();

const heading = 'PuzzleId;FEN;Moves;Rating;Themes';
const fork = 'a;4k3/7p/q7/3N4/8/8/7P/4K3 b - - 0 1;h7h6 d5c7 e8d7 c7a6;1250;fork short';
// Filed as a hard skewer, of which few are shipped.
const threeMates = 'b;6k1/p4ppp/8/8/8/8/2Q5/3RR1K1 b - - 0 1;a7a6 d1d8;2500;mateIn1 skewer';

function importPuzzles(rows: string[], ...flags: string[]) {
  const input = `\uFEFFOur puzzles;;;;\r\n${[heading, ...rows].join('\r\n;;;;\r\n')}`;
  return spawnSync(binary, ['puzzles', 'import', '-', '--admin', cluster().nodes[1]?.admin ?? '', ...flags], { input, encoding: 'utf8' });
}

/** Imports a row, and returns its puzzle's address. */
function imported(row: string): string {
  assert.equal(importPuzzles([row]).stderr, '');
  return `/puzzles/${(JSON.parse(importPuzzles([row], '--dry-run').stdout) as { id: string }).id}`;
}

const record = (page: Page, name: string, count: number) => page.getByRole('row', { name: `${name} ${count}`, exact: true }).waitFor();

test('an import names a bad row, and adds nothing twice', () => {
  const rows = [fork, 'bad;4k3/7p/q7/3N4/8/8/7P/4K3 b - - 0 1;h7h5 d5d6;900;', fork.replace('a;', 'again;'), threeMates];
  const first = importPuzzles(rows);
  assert.deepEqual([first.status, JSON.parse(first.stdout)], [1, { added: 2, known: 1, bad: 1 }]);
  assert.match(first.stderr, /line 6 \("bad"\): move 2, "d5d6"/);
  assert.deepEqual(JSON.parse(importPuzzles(rows).stdout), { added: 0, known: 3, bad: 1 });
});

test('an imported puzzle is corrected, and removed by its link', async () => {
  const row = (rating: number, themes: string) => `x;4k3/p7/q7/3N4/8/8/P6P/4K3 b - - 0 1;e8d7 d5f6;${rating};${themes}`;
  const link = imported(row(900, 'pin'));
  const { client } = await bot();
  const play = () => client.ask('playPuzzle', { id: link.split('/').at(-1) }, 'puzzle');
  assert.deepEqual(JSON.parse(importPuzzles([row(1700, "['endgame' 'fork']")], '--correct').stdout), { added: 0, known: 0, corrected: 1, bad: 0 });
  const { rating, themes } = await play();
  assert.deepEqual([rating, themes], [1700, ['fork', 'endgame']]);
  const remove = () => spawnSync(binary, ['puzzles', 'remove', link, '--admin', cluster().nodes[0]?.admin ?? '']).status;
  assert.deepEqual([remove(), remove()], [0, 1]);
  await assert.rejects(play(), /no puzzle/);
});

test('a guest on a phone solves a shipped puzzle with a hint', async () => {
  const page = await visit('/', { viewport: phone });
  await follow(page, 'Puzzles');
  await choose(page, 'Mate in 2');
  await record(page, 'Tried', 0);
  await inspect(page, 'puzzles');
  await press(page, 'Start solving');
  await sees(page, 'Find the best move');

  // Somebody else looks the answer up.
  const { steps } = await (await bot()).client.ask('playPuzzle', { id: page.url().split('/').at(-1), help: PuzzleHelp.SOLUTION }, 'puzzle');
  const [, , first = '', , second = ''] = steps.map(({ ply }) => ply?.action);
  const play = async (move: string) => {
    await tapMove(page, move);
    if (move[4]) await press(page, { q: 'Queen', r: 'Rook', b: 'Bishop', n: 'Knight' }[move[4]] ?? '');
  };
  await press(page, 'Hint');
  await sees(page, `Move the piece on ${first.slice(0, 2)}.`);
  await square(page, first.slice(0, 2)).and(page.locator('.framed')).waitFor();
  await inspect(page, 'puzzle-hint');
  await play(first);
  await sees(page, 'Keep going');
  await play(second);
  await sees(page, 'Checkmate. Solved!');
  await inspect(page, 'puzzle-solved');

  await page.goto('/puzzles');
  await record(page, 'Solved', 1);
  await record(page, 'Right first time', 0);
  assert(await page.getByRole('radio', { name: 'Mate in 2 1 solved' }).isChecked());
});

test('a wrong move is taken back, and the solution is played out', async () => {
  const page = await visit(imported(fork));
  await tapMove(page, 'd5f6');
  await sees(page, 'is not the best move');
  await tapMove(page, 'd5c7');
  await sees(page, 'Keep going');
  await press(page, 'Show the solution');
  await sees(page, /The solution: .c7\+ .d7 .xa6/);
  await page.getByRole('gridcell', { name: /^a6, white knight/i }).waitFor();
  await press(page, 'Start');
  await page.getByRole('gridcell', { name: /^d5, white knight/i }).waitFor();
  await sees(page, 'Solved: 0');
});

test('any mate is right, by keyboard alone', async () => {
  const page = await visit(imported(threeMates));
  await square(page, 'e1').and(page.locator('.movable')).waitFor();
  const keys = (key: string, times = 1) => Array<string>(times).fill(key);
  for (const key of ['Tab', ...keys('ArrowRight', 4), 'Enter', ...keys('ArrowUp', 7), 'Enter']) await page.keyboard.press(key);
  await sees(page, 'Solved: 1 · Streak: 1');
  await page.getByRole('button', { name: 'Next puzzle' }).and(page.locator(':focus')).waitFor();
  await page.keyboard.press('Enter');
  await sees(page, 'Find the best move');
});

test('no puzzle comes again until all of its kind are tried', async () => {
  const address = imported(threeMates);
  const { client } = await bot();
  const seen = new Set<string>();
  for (;;) {
    const { id, repeat } = await client.ask('nextPuzzle', { theme: 'skewer', difficulty: 'hard' }, 'puzzle');
    assert.equal(repeat, seen.has(id));
    if (repeat) break;
    seen.add(id);
    await client.call('playPuzzle', { id, help: PuzzleHelp.HINT });
  }
  assert(seen.size > 1 && seen.has(address.replace('/puzzles/', '')), [...seen].join());
});
