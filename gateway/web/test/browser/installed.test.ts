import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { fromJsonString } from '@bufbuild/protobuf';
import { Code } from '@protocol/error';
import { DataExportSchema } from '@protocol/player';
import type { Page } from 'playwright-core';
import { WebSocket } from 'ws';
import { Client } from '@rookery/client';
import { eventually, needsStockfish, needsWholeChromium, openApp, plies, resign, skipTime, stockfish, turnTo, wholeChromium } from './app';
import { choose, follow, inspect, press, sees, tapMove } from './harness';

const releaseOf = (page: Page) => page.locator('meta[name=release]').getAttribute('content');
const hasUpdate = (page: Page) => eventually(() => page.evaluate(async () => Boolean((await navigator.serviceWorker.getRegistration())?.waiting)));

async function beginGame(page: Page, where: 'device' | 'server' | 'either', clock?: string): Promise<string> {
  await turnTo(page, '/play/computer');
  if (where !== 'either') await page.getByLabel('Play on this device').setChecked(where === 'device');
  if (clock) await choose(page, clock);
  await press(page, 'Start the game');
  await tapMove(page, 'e2e4');
  await plies(page, 2);
  return new URL(page.url()).pathname;
}

async function loseOnTime(page: Page): Promise<string> {
  const address = await beginGame(page, 'device', '5+0');
  await tapMove(page, 'g1f3');
  await plies(page, 4);
  await skipTime(page, 6 * 60_000);
  await sees(page, 'Time ran out.');
  return address;
}

test('Chromium finds the app installable', needsWholeChromium, async (t) => {
  const app = await openApp(t, 'none', { executablePath: wholeChromium });
  const page = await app.open('/');
  const obstacles = async () => (await (await app.context.newCDPSession(page)).send('Page.getInstallabilityErrors')).installabilityErrors.map(({ errorId }) => errorId);
  assert.deepEqual(await obstacles(), []);
  await page.locator('link[rel=manifest]').evaluate((link) => link.remove());
  // This shows that it does not find any page installable. The browser's process hears of the change a little later.
  await eventually(async () => (await obstacles()).includes('no-manifest'));
});

test('the download of one’s data has what the device keeps', async (t) => {
  const page = await (await openApp(t, 'none')).install();
  const address = await beginGame(page, 'device');
  await resign(page);
  await sees(page, /^By resignation/);
  await turnTo(page, '/profile/account');
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, 'Download my data')]);
  const { games, device } = fromJsonString(DataExportSchema, await readFile(await file.path(), 'utf8'));
  assert.deepEqual([games.length, device?.games.map(({ game }) => `/table/${game?.table}`)], [0, [address]]);
});

test('a new release waits for the end of a game, and a cached page works against a newer node', needsStockfish, async (t) => {
  const app = await openApp(t, 'none');
  let page = await app.install();
  const first = await releaseOf(page);
  await beginGame(page, 'server');
  const idleTab = await app.open('/');
  await app.startNode(stockfish);
  await hasUpdate(page);
  await page.reload();
  await tapMove(page, 'g1f3');
  await plies(page, 4);
  await resign(page);
  await sees(page, /^By resignation/);
  assert.deepEqual([await releaseOf(page), await releaseOf(idleTab)], [first, first]);
  const busyTab = await app.open('/profile/settings');
  await sees(busyTab, 'A new version is ready.');
  await follow(page, /^Play$/);
  await eventually(() => page.evaluate(async () => (await navigator.locks.query()).held?.filter(({ name }) => name?.includes('idle')).length === 2));
  await busyTab.close();
  for (const tab of [page, idleTab]) await tab.locator('meta[name=release][data-stockfish^="/"]').waitFor({ state: 'attached' });
  const second = await releaseOf(page);
  const unfinished = await beginGame(page, 'device');
  await Promise.all([page.close(), idleTab.close()]);

  await app.startNode('none');
  page = await app.open('/profile/games');
  await page.getByRole('link', { name: /Rookery/ }).first().waitFor();
  await hasUpdate(page);
  assert.equal(await releaseOf(page), second);
  await turnTo(page, '/profile/settings');
  await sees(page, 'A new version is ready.');
  await inspect(page, 'offline-settings');
  await page.close();
  page = await app.open('/');
  await page.locator(`meta[name=release][content="${first}"]`).waitFor({ state: 'attached' });
  await turnTo(page, unfinished);
  await tapMove(page, 'g1f3');
  await plies(page, 4);
});

test('full storage is told, and loses no game on the server', async (t) => {
  const app = await openApp(t, 'none');
  const blank = await app.open('/licences.txt');
  const devtools = await app.context.newCDPSession(blank);
  const limit = (quotaSize?: number) => devtools.send('Storage.overrideQuotaForOrigin', { origin: app.origin, quotaSize });
  await limit(100_000);
  let page = await app.open('/profile/settings');
  await sees(page, 'storage is full or switched off, so the app cannot be kept');
  const onServer = await beginGame(page, 'either');
  assert.doesNotMatch(onServer, /device/);
  await page.close();

  await limit();
  page = await app.install();
  await limit(1);
  await beginGame(page, 'device');
  await sees(page, 'games on this device will be lost when the page closes');
  await tapMove(page, 'g1f3');
  await plies(page, 4);
  await page.goto(onServer);
  await tapMove(page, 'g1f3');
  await plies(page, 4);
});

test('a browser that refuses all storage says so, and plays on the server', needsWholeChromium, async (t) => {
  const blocked = 2;
  const app = await openApp(t, 'none', { executablePath: wholeChromium, preferences: { profile: { default_content_setting_values: { cookies: blocked } } } });
  const page = await app.open('/profile/settings');
  await assert.rejects(page.evaluate('localStorage'), /Access is denied/);
  await page.getByLabel('Year of birth').fill('1987');
  await press(page, 'Continue');
  await sees(page, 'storage is full or switched off, so the app cannot be kept');
  assert.doesNotMatch(await beginGame(page, 'either'), /device/);
});

test('play on the device earns a guest XP there, and an account nothing anywhere', async (t) => {
  const app = await openApp(t, 'none', { flags: { 'review-rate': '1' } });
  const page = await app.install();
  await loseOnTime(page);
  await sees(page, '+3 XP');
  await turnTo(page, '/profile');
  await sees(page, /^3 XP\./);

  const token = () => page.evaluate(() => localStorage.getItem('rookery.token') ?? '');
  const client = new Client({ urls: [`${app.origin.replace('http', 'ws')}/ws`], token: await token(), dial: (url, protocol) => new WebSocket(url, protocol) });
  t.after(() => client.close());
  await client.call('signUp', { nickname: 'Ada' });
  await sees(page, /^0 XP\./);
  const standing = async () => {
    const [{ xp, games, wallet }, { practice, ratedGames }] = [await client.ask('getMe', {}, 'me'), await client.ask('getRatings', {}, 'ratings')];
    return [xp, games, wallet?.earned, practice?.games, ratedGames];
  };
  await turnTo(page, '/play/computer');
  await sees(page, 'This is practice: it earns your account no tokens, XP or rating.');
  await inspect(page, 'offline-rooms');
  const table = (await loseOnTime(page)).replace('/table/', '');
  await turnTo(page, '/profile');
  await sees(page, /^0 XP\./);
  assert.deepEqual(await standing(), [0n, 0n, 500n, 0, 0]);
  await assert.rejects(client.call('getGame', { id: table }), { code: Code.NOT_FOUND });

  await t.test('the engine there is closed during a live game', async () => {
    const rival = new Client({ urls: [client.url], dial: (url, protocol) => new WebSocket(url, protocol) });
    t.after(() => rival.close());
    await rival.call('joinTable', { table: (await client.ask('createTable', {}, 'seated')).table });
    await sees(page, /Your move|to move/);
    await turnTo(page, `/review/${table}`);
    await sees(page, 'The engine cannot help you while you are playing a live game');

    // Once the address has had its evaluations, the server refuses to judge.
    const neighbour = new Client({ urls: [client.url], dial: (url, protocol) => new WebSocket(url, protocol) });
    t.after(() => neighbour.close());
    await assert.rejects(async () => {
      for (;;) await neighbour.call('evaluate', { fen: '7k/8/8/8/8/8/8/KQ6 w - - 0 1' });
    }, /evaluations an hour/);
    await page.reload();
    await sees(page, 'The engine cannot help you while you are playing a live game');
  });

  await t.test('a setting that is chosen offline reaches the server later', async () => {
    await app.stopNode();
    await page.goto('/profile/settings');
    await page.getByLabel('High contrast').check();
    await page.reload();
    await page.locator('html.high-contrast').waitFor();
    await app.startNode('none');
    await eventually(async () => (await client.ask('getMe', {}, 'me')).settings?.highContrast);
  });
});
