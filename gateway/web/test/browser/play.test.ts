import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fromBinary, toBinary } from '@bufbuild/protobuf';
import { FrameSchema } from '@protocol/protocol';
import { ComputerRoom } from '@protocol/table';
import type { Page } from 'playwright-core';
import { variantIds, variantOf } from '../../src/games/variants';
import { choose, follow, inspect, press, sees, site, tapMove } from './harness';

const { visit, bot } = site(['--first-move-time', '2m', '--stockfish', 'none']);

test('the first start checks the age, keeps nothing of it, and loads under 150 KB', async () => {
  const page = await visit('/', { firstStart: true });
  let sockets = 0;
  page.on('websocket', () => sockets++);
  const answer = async (year: string) => {
    await page.getByLabel('Year of birth').fill(year);
    await press(page, 'Continue');
  };
  await answer('94');
  await sees(page, 'Enter the year in four digits');
  await inspect(page, 'age-check');
  await answer(String(new Date().getFullYear() - 9));
  await sees(page, 'aged 13 and over');
  assert.equal(sockets, 0);
  const bytes = await page.evaluate(() => performance.getEntries().reduce((sum, entry) => sum + ((entry as PerformanceResourceTiming).encodedBodySize ?? 0), 0));
  assert(bytes > 50_000 && bytes < 150_000, `the first screen took ${bytes} bytes`);

  await page.reload();
  await answer('1987');
  await page.getByRole('dialog', { name: 'Intro' }).waitFor();
  await page.keyboard.press('Escape');
  await sees(page, 'Quick pairing');
  await sees(page, 'Nobody has a settled rating yet');
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(localStorage)), /1987/);
  await inspect(page, 'front-page');

  await page.getByLabel('Table code').fill('ZZZZZ');
  await press(page, 'Join');
  await sees(page, 'No table has that code.');
  await follow(page, 'Correspondence');
  await sees(page, 'Days a move');
  await inspect(page, 'correspondence');
  await page.reload();
  await press(page, 'Find an opponent');
  await sees(page, 'Looking for an opponent: Chess · 3 days a move');
  await press(page, 'Stop looking');
  await page.getByText('Looking for an opponent').waitFor({ state: 'detached' });
  await page.goBack();
  await sees(page, 'Quick pairing');
  await page.goto('/table/aaaaaaaaaaaaaaaa');
  await sees(page, 'There is no such table.');
});

test('a computer room refuses the poor, and is free if the engine is too weak for it', async () => {
  const player = await bot('Pia');
  await player.client.call('buyBoard', { board: 'club' });
  for (let game = 0; game < 4; game++) {
    const { table } = await player.client.ask('playComputer', { room: ComputerRoom.CAFE, seat: 0 }, 'seated');
    await player.client.call('move', { table, ply: 0, action: 'e2e4' });
    await player.client.call('resign', { table });
  }
  const page = await visit('/play/computer', { as: player });
  await choose(page, 'Café');
  await press(page, 'Pay 50 tokens and start');
  await sees(page, 'You have too few earned tokens for this room.');
  await inspect(page, 'computer-rooms');
  assert.equal(await page.getByText(/About 1700 · 35 XP\s+Weaker engine here/).count(), 4);
  await choose(page, 'Beast');
  await press(page, 'Start the game');
  await page.waitForURL(/\/table\//);
});

test('a computer room takes its entry, and undoes', async () => {
  const page = await visit('/play/computer', { as: await bot('Carla') });
  await choose(page, 'Café');
  await press(page, 'Pay 50 tokens and start');
  await sees(page, '450 tokens');
  await tapMove(page, 'e2e4');
  await page.locator('.score button').nth(1).waitFor();
  await press(page, 'Undo');
  await page.getByRole('dialog').getByRole('button', { name: 'Undo' }).click();
  await sees(page, 'No moves yet.');
});

test('colour comes with a bought board', async () => {
  const player = await bot('Hedy');
  const page = await visit('/play/games/standard', { as: player });
  const darkSquare = () => page.locator('.square.dark').first().evaluate((dark) => getComputedStyle(dark).backgroundColor);
  assert.match(await darkSquare(), /^rgb\((\d+), \1, \1\)$/);
  await player.client.call('buyBoard', { board: 'club' });
  await player.client.call('changeSettings', { settings: { board: 'club' } });
  await page.locator('html.colour[data-board=club]').waitFor();
  assert.doesNotMatch(await darkSquare(), /^rgb\((\d+), \1, \1\)$/);
  await inspect(page, 'club-board');
});

test('a challenge from Players online leads to a game, with a draw, a report and a block', async () => {
  const dora = await visit('/play/players', { as: await bot('Dora') });
  await dora.getByLabel('Show me as online').check();
  await dora.getByLabel('Accept challenges').check();
  const emil = await visit('/play/players', { as: await bot('Emil'), node: 2 });
  await sees(emil, 'Dora');
  await inspect(emil, 'players-online');
  await press(emil, 'Challenge');
  await inspect(emil, 'challenge');
  await press(emil, 'Send the challenge');
  await sees(dora, 'Emil challenges you: Chess · 5+0 · Casual');
  await press(dora, 'Accept');

  // Colours are by lot, and a draw waits for a move by each.
  const open = (page: Page) => page.getByRole('heading', { name: 'Your move' }).waitFor().then(async () => tapMove(page, (await page.locator('[data-square=e2].movable').count()) ? 'e2e4' : 'e7e5'));
  await Promise.all([dora, emil].map((page) => page.waitForURL(/table/).then(() => open(page))));
  await emil.locator('[data-square=e5] .piece').waitFor();
  await press(emil, 'Offer a draw');
  await sees(dora, 'Emil offers a draw.');
  await press(dora, 'Accept');
  await sees(emil, 'By agreement.');
  await press(dora, 'Report or block Emil');
  await choose(dora, 'Was abusive');
  await press(dora, 'Send report');
  await sees(dora, 'A person will look at your report.');
  await press(dora, 'Report or block Emil');
  await press(dora, 'Block');
  await sees(dora, 'Emil is blocked.');
});

test('every variant starts, and offers a move', async () => {
  const page = await visit('/');
  for (const id of variantIds) {
    await page.evaluate((to) => (history.pushState(null, '', to), dispatchEvent(new PopStateEvent('popstate'))), `/play/games/${id}`);
    await press(page, 'Start the game');
    await page.locator('.square.movable').first().waitFor();
    assert.equal(await page.locator('[data-seat]').count(), variantOf(id).armies.length, id);
    if (id === 'wild-four' || id === 'brawl-chaos') await inspect(page, `game-${id}`);
  }
});

test('Watch shows a game as it is played, and a name that is markup stays text', async () => {
  const [one, two] = [await bot('Fritz'), await bot('Greta')];
  const setup = { variant: 'standard' };
  const { table } = await one.client.ask('quickTable', { setup }, 'seated');
  one.client.watch(`table/${table}`, { update() {} });
  await two.client.call('quickTable', { setup });
  two.client.watch(`table/${table}`, { update() {} });

  // No server would accept this nickname, so it is put into the frames on their way.
  const markup = '<img src=x onerror=x()>';
  const page = await visit('/');
  await page.routeWebSocket(/\/ws$/, (socket) => {
    socket.connectToServer().onMessage((message) => {
      const frame = fromBinary(FrameSchema, message as Buffer);
      const result = frame.body.case === 'reply' ? frame.body.value.result : undefined;
      for (const profile of result?.case === 'profiles' ? result.value.profiles : []) if (profile.nickname === 'Fritz') profile.nickname = markup;
      socket.send(Buffer.from(toBinary(FrameSchema, frame)));
    });
  });
  await page.goto('/watch');
  await sees(page, markup);
  await Promise.any([one, two].map(({ client }) => client.call('move', { table, action: 'd2d4' })));
  await page.locator('[data-square=d4] .piece').waitFor();
  await inspect(page, 'watch');
  await follow(page, /Greta/);
  await page.locator('.seat').getByText(markup).waitFor();
  assert.equal(await page.locator('img').count(), 0);
  assert.equal(await page.getByRole('button', { name: 'Resign' }).count(), 0);
});
