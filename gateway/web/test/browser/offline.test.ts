import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PuzzleHelp } from '@protocol/puzzle';
import type { Page } from 'playwright-core';
import { WebSocket } from 'ws';
import { lessons } from '../../src/screens/school/lessons';
import { Client } from '@rookery/client';
import { school } from '../../src/text/school';
import { needsStockfish, openApp, plies, resign, skipTime, stockfish, turnTo } from './app';
import { choose, follow, press, sees, tapMove } from './harness';

/** Makes the first move that the board offers. */
async function anyMove(page: Page): Promise<void> {
  await page.locator('.square.movable').first().click();
  await page.locator('.square.reachable').first().click();
}

async function playRoom(page: Page, room: string, engine: RegExp): Promise<void> {
  await turnTo(page, '/play/computer');
  await choose(page, room);
  await press(page, 'Start the game');
  await tapMove(page, 'e2e4');
  await plies(page, 2);
  await page.locator('[data-seat="1"]').getByText(engine).first().waitFor();
}

async function playVariant(page: Page, variant: string, way: string, seats: number): Promise<void> {
  await turnTo(page, `/play/games/${variant}`);
  await choose(page, way);
  await press(page, 'Start the game');
  for (let made = 0; made < (way === 'Solo' ? 1 : seats); made++) {
    await anyMove(page);
    await plies(page, made + 1);
  }
  await plies(page, seats);
  // Of four people, three must give up.
  for (let left = way === 'Solo' ? 1 : seats - 1; left > 0; left--) await resign(page);
}

/** A long game that ends as it began, to keep an engine busy. */
const wander = 'a3 a6 b3 b6 c3 c6 d3 d6 e3 e6 f3 f6 g3 g6 h3 h6 a4 a5 b4 b5 c4 c5 d4 d5 e4 e5 f4 f5 g4 g5 h4 h5 ' + 'Nf3 Nf6 Ng1 Ng8 '.repeat(100);

for (const [name, served, engine, options] of [
  ['Stockfish 19', stockfish, /Stockfish 19/, needsStockfish],
  ['the built-in engine', 'none', /Rookery/, {}],
] as const) {
  test(`after one visit, all is played with no network and no server, by ${name}`, options, async (t) => {
    const app = await openApp(t, served);
    let page = await app.install();
    await page.getByRole('row', { name: `Stockfish 19 ${served === 'none' ? 'Not offered by this server' : 'Ready'}` }).waitFor();
    const client = new Client({ urls: [`${app.origin.replace('http', 'ws')}/ws`], dial: (url, protocol) => new WebSocket(url, protocol) });
    const puzzle = await client.ask('playPuzzle', { id: (await client.ask('nextPuzzle', { theme: 'hangingPiece' }, 'puzzle')).id, help: PuzzleHelp.SOLUTION }, 'puzzle');
    client.close();
    await app.stopNode();
    await app.context.setOffline(true);

    // Stockfish takes no part in these, so once is enough.
    const once = { skip: served !== 'none' && 'played with the built-in engine' };

    await t.test('the app reloads, and says what needs a connection', async () => {
      await page.goto('/');
      await sees(page, 'No connection. The computer, puzzles and school still work');
      await press(page, '5+0 Blitz');
      await sees(page, 'That needs a connection.');
      await page.locator('.diagram .piece').first().waitFor();
    });

    await t.test('School and Beast play, and a game and the saved games survive closing the page', async () => {
      await playRoom(page, 'School', engine);
      await resign(page);
      await playRoom(page, 'Beast', engine);
      await page.close();
      page = await app.open('/');
      await follow(page, /Your game/);
      await tapMove(page, 'g1f3');
      await plies(page, 4);
      await resign(page);
      await page.close();
      page = await app.open('/profile/games');
      await page.getByRole('link', { name: engine }).nth(1).waitFor();
    });

    await t.test('a saved game is reviewed, and a line of one’s own is evaluated', async () => {
      await follow(page, /^Review/);
      await page.getByRole('heading', { name: 'Key moments' }).waitFor();
      await sees(page, served === 'none' ? /Analysed by Rookery’s built-in engine/ : /Analysed by Stockfish 19/);
      await tapMove(page, 'g2g4');
      await page.locator('[role=status] b[title]').waitFor();
    });

    await t.test('Four Stressed and Duel Chaos are played solo and on one device', once, async () => {
      for (const way of ['Solo', 'Same device']) {
        await playVariant(page, 'duel-chaos', way, 2);
        await page.getByRole('button', { name: 'Rematch' }).waitFor();
        await playVariant(page, 'four', way, 4);
        await page.getByRole('button', { name: 'Rematch' }).waitFor();
      }
    });

    await t.test('a puzzle and a lesson are finished', once, async () => {
      await turnTo(page, `/puzzles/${puzzle.id}`);
      for (const move of puzzle.steps.flatMap(({ ply }) => (ply?.seat === puzzle.solver ? ply.action : []))) {
        await tapMove(page, move);
        if (move[4]) await press(page, { q: 'Queen', r: 'Rook', b: 'Bishop', n: 'Knight' }[move[4]] ?? '');
      }
      await sees(page, /Solved!/);

      const { id, steps = [] } = lessons[1] ?? {};
      await turnTo(page, `/school/${id}`);
      for (const step of steps) {
        await sees(page, school.steps[step.id].task);
        for (const move of step.line.filter((_, i) => i % 2 === 0)) await tapMove(page, move);
        if (step !== steps.at(-1)) await press(page, 'Next step');
      }
      await sees(page, 'Lesson finished!');
    });

    await t.test('a Turbo practice is finished', once, async () => {
      await turnTo(page, '/turbo/practice');
      await press(page, /^Start/);
      await tapMove(page, 'e2e4');
      await sees(page, /Your vote/);
      await skipTime(page, 5 * 60_000);
      await page.getByRole('button', { name: /again/i }).waitFor();
    });

    await t.test('a file in a named encoding is read', once, async () => {
      await turnTo(page, '/review');
      const buffer = Buffer.from('[White "\xd2\xe0\xeb\xfc"]\n1. e4 *\n\n[White "B"]\n1. d4 *', 'latin1');
      await page.getByLabel('Or open a PGN file').setInputFiles({ name: 'games.pgn', mimeType: 'text/plain', buffer });
      await page.getByLabel(/encoding/i).selectOption('windows-1251');
      await sees(page, 'Таль');
    });

    await t.test('the page answers while the engine thinks, on a processor four times slower', async () => {
      await page.goto('/review');
      await page.getByLabel('Paste PGN').fill(wander);
      await press(page, 'Review this PGN');
      await sees(page, /Analysing: [1-9]/);
      await (await app.context.newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: 4 });
      await page.evaluate(`longest = 0; new PerformanceObserver((list) => list.getEntries().forEach((e) => (longest = Math.max(longest, e.duration)))).observe({ type: 'event', durationThreshold: 16 })`);
      // Each move needs the rules, from the worker that is searching.
      for (const move of ['e2e4', 'e7e5']) await tapMove(page, move);
      await page.locator('[data-square=e5] .piece').waitFor();
      assert(await page.getByText(/Analysing: \d+/).isVisible(), 'the moves waited for the review');
      t.diagnostic(`the slowest tap took ${await page.evaluate<number>('longest')} ms to show`);
    });
  });
}
