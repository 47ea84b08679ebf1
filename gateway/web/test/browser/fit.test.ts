// Every screen at every size, and one act for one tap.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import type { Locator, Page } from 'playwright-core';
import { clipped } from './clipping';
import { follow, phone, press, sees, site, square, tapMove, type Bot } from './harness';
import { operate } from './operator';
import { open, screens } from './tour';

const { visit, bot, cluster } = site(['--first-move-time', '5m', '--default-tier', 'max', '--review-nodes', '1000']);

const small = { width: 360, height: 640 };
const between = [{ width: 667, height: 375 }, { width: 768, height: 1024 }];
const sizes = [small, ...between, { width: 844, height: 390 }, { width: 1440, height: 900 }];
const me = { me: true };
/** What a player needs in sight on a screen with a board. */
const essentials = '.with-board main :is(.board, .clock, .game .actions > .button, .chaos .button, .offers .button, .puzzle .actions > .button, .teacher .button, :is(.review, .replay) .pieces .button)';

const tableOf = async ({ client }: Bot, setup: object, seats: object[]) => (await client.ask('createTable', { setup, seats }, 'seated')).table;

/** Those of some elements that are partly off the screen, or under something else. */
function outOfSight(page: Page, selector: string): Promise<string[]> {
  return page.locator(selector).evaluateAll((elements) => {
    const covers = [...document.querySelectorAll('.toasts p:last-child, .caption')].map((cover) => cover.getBoundingClientRect());
    const hidden = elements.filter((element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      const corners = [left + 2, right - 2].flatMap((x) => [top + 2, bottom - 2].map((y) => document.elementFromPoint(x, y)));
      return !corners.every((found) => element.contains(found)) || covers.some((box) => box.left < right && box.right > left && box.top < bottom && box.bottom > top);
    });
    return hidden.map((element) => `${element.className} “${element.textContent.slice(0, 20)}” is out of sight`);
  });
}

async function faultsAtEachSize(page: Page, name: string): Promise<string[]> {
  const faults = [];
  // Other tests see the screens that have no board on a phone and a desktop.
  for (const size of process.env.SCREENSHOTS || (await page.locator('.with-board').count()) ? sizes : between) {
    await page.setViewportSize(size);
    const where = `${name}-${size.width}x${size.height}`;
    if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${where}.png`) });
    const found = [...(await clipped(page)), ...(await outOfSight(page, essentials))];
    if ((await page.evaluate(() => document.documentElement.scrollWidth)) > size.width) found.push('it scrolls sideways');
    const [board = Infinity] = await page.locator('.with-board .board').evaluateAll((boards) => boards.map(({ clientHeight }) => clientHeight));
    if (board < 0.7 * Math.min(size.width, size.height)) found.push(`its board is ${board} pixels high`);
    faults.push(...found.map((fault) => `${where}: ${fault}`));
  }
  return faults;
}

test('every screen fits at every size', async () => {
  const player = await bot('Wolfgang_Amadeus');
  const addresses = await screens(cluster(), player);
  const page = await visit('/', { as: player, touch: true });
  await page.waitForURL(/room/);
  const faults = [];
  for (const [name, path] of Object.entries(addresses)) {
    // The lessons and the chapters of the guide are each laid out alike.
    if (/^(lesson-(?!special)|guide-(?!chesstalt))/.test(name)) continue;
    await open(page, path, 'Loading…');
    faults.push(...(await faultsAtEachSize(page, name)));
  }
  assert.deepEqual(faults, []);
  await page.setViewportSize(small);
  assert.equal(await page.locator('.tabs a').first().evaluate((tab) => getComputedStyle(tab).fontSize), '12px');
});

test('a game between people opens at its top, and keeps all in sight in German, under a toast and a caption', async () => {
  const [host, guest] = [await bot('Gertrud'), await bot('Hieronymus')];
  await host.client.call('changeSettings', { settings: { captions: true } });
  const page = await visit('/', { as: host, locale: 'de', viewport: small, touch: true });
  const faults = [];
  for (const variant of ['four', 'brawl-chaos', 'standard']) {
    const setup = { variant, fen: variant === 'standard' ? 'r3k3/8/8/8/8/8/8/4K2R b - - 0 1' : '' };
    const { table } = await host.client.ask('createTable', { setup, code: true }, 'seated');
    await guest.client.call('joinTable', { table });
    guest.client.watch(`table/${table}`, { update() {} });
    await page.setViewportSize(small);
    await page.goto(`/table/${table}`);
    await page.getByRole('button', { name: 'Partie starten' }).tap();
    await page.locator('.board').waitFor();
    assert.equal(await page.evaluate(() => scrollY), 0);
    faults.push(...(await faultsAtEachSize(page, `de-${variant}`)));
    if (variant !== 'standard') {
      await host.client.call('resign', { table });
      continue;
    }
    // A check brings a caption, and the premove that it spoils a toast.
    await tapMove(page, 'h1h2');
    await host.client.call('premove', { table, ply: 1, action: 'h1h2' });
    await guest.client.call('move', { table, action: 'a8a1' });
    await page.locator('.toasts p').waitFor();
    await page.locator('.caption').waitFor();
    faults.push(...(await faultsAtEachSize(page, 'de-toast')));
  }
  assert.deepEqual(faults, []);
});

/** Two taps on one spot, whatever is there by the second. `done` is what the first must have done. */
async function doubleTap(target: Locator, done: Locator): Promise<void> {
  const { x = 0, y = 0, width = 0, height = 0 } = (await target.boundingBox()) ?? {};
  const browser = await target.page().context().newCDPSession(target.page());
  // The taps carry their own times, so they are a double tap however busy the machine is.
  const start = Date.now() / 1000;
  for (const timestamp of [start, start + 0.15]) {
    await browser.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: x + width / 2, y: y + height / 2 }], timestamp });
    await browser.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [], timestamp: timestamp + 0.03 });
    await done.waitFor();
  }
}

test('the tap that promotes a pawn does not also choose its piece', async () => {
  const player = await bot();
  const table = await tableOf(player, { fen: '4k3/8/8/8/8/7K/1p6/2B5 b - - 0 1', time: {} }, [me, me]);
  const page = await visit(`/table/${table}`, { as: player, viewport: { width: 412, height: 839 }, touch: true });
  await square(page, 'b2').and(page.locator('.movable')).tap();
  await square(page, 'c1').tap();
  await page.getByRole('button', { name: 'knight' }).tap();
  await page.getByRole('gridcell', { name: 'c1, Black knight' }).waitFor();
});

test('a double tap joins a room and stays, and takes one step of a trade', async () => {
  const player = await bot();
  const { room } = await operate<{ room: string }>(cluster(), 'OpenTurboEvent', { startsInMs: 600_000, terms: {} });
  const page = await visit(`/room/${room}`, { as: player, viewport: phone });
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true });
  await doubleTap(button('Join for free'), button('Leave').and(page.locator('[aria-busy=false]')));
  await page.reload();
  await sees(page, 'Your team');

  await page.goto(`/table/${await tableOf(player, { variant: 'duel-chaos' }, [me, me])}`);
  await press(page, 'Trade');
  await square(page, 'd1').tap();
  await doubleTap(button('Next'), page.getByText('Choose what to buy.'));
  await sees(page, 'Left to spend: 9.');
  assert.deepEqual(await outOfSight(page, essentials.replace('.game .actions > .button, ', '')), []);
});

test('focus mode leaves a way out of a lesson in sight', async () => {
  const player = await bot();
  await player.client.call('changeSettings', { settings: { focusMode: true } });
  const page = await visit('/school/movement', { as: player, viewport: small, touch: true });
  await sees(page, 'Leave focus mode');
  assert.deepEqual(await outOfSight(page, '.leave-focus .button'), []);
  await follow(page, 'Lesson 1');
  await page.locator('.tabs').waitFor();
});

test('where the browser has no clipboard, Copy shows the text selected', async () => {
  const player = await bot();
  const { room } = await player.client.ask('createRoom', { startsInMs: 120_000, durationMs: 300_000, windowMs: 10_000 }, 'roomCreated');
  const page = await visit(`/room/${room}`, { as: player, viewport: phone, script: 'delete Navigator.prototype.clipboard' });
  await press(page, /^Copy/);
  const selected = await page.locator('textarea:focus').evaluate((box: HTMLTextAreaElement) => box.value.slice(box.selectionStart, box.selectionEnd));
  assert.equal(selected, page.url());
});
