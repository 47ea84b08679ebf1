import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import { choose, follow, inspect, phone, press, sees, site, square, tapMove } from './harness';

const { visit, bot, cluster } = site(['--first-move-time', '2m']);

const holds = (page: Page, name: string, piece: string) => square(page, name).and(page.locator(`[aria-label*="${piece}"]`)).waitFor();
const headline = (page: Page, name: string | RegExp) => page.getByRole('heading', { level: 1, name }).waitFor();
const score = (page: Page) => page.locator('.score button').allTextContents();

async function dragMove(page: Page, from: string, to: string) {
  await square(page, from).and(page.locator('.movable')).hover();
  await page.mouse.down();
  await square(page, to).hover();
  await page.mouse.up();
}

test('two people finish a rated game with a premove, and begin a rematch', async () => {
  const ada = await visit('/', { as: await bot('Ada') });
  const boris = await visit('/', { as: await bot('Boris'), node: 1 });
  for (const page of [ada, boris]) {
    await page.getByRole('checkbox', { name: 'Rated', checked: true }).waitFor();
    await press(page, '10+0 Rapid');
  }
  // The bar of her seek has the same words as the table.
  await ada.locator('.near [data-seat]').waitFor();
  await sees(ada, 'Chess · 10+0 · Rated');
  const [white, black] = (await ada.locator('.near [data-seat="0"]').count()) ? [ada, boris] : [boris, ada];

  await dragMove(white, 'f2', 'f3');
  await headline(black, 'Your move');
  await tapMove(black, 'e7e5');
  await follow(white, 'Watch');
  await follow(white, /Your game.*Your move/);
  await headline(white, 'Your move');
  await black.getByRole('heading', { name: /to move/ }).waitFor();

  await tapMove(black, 'a7a6');
  await square(black, 'a6').and(black.locator('.framed')).waitFor();
  await square(black, 'c4').click();
  await black.locator('.framed').first().waitFor({ state: 'detached' });
  await tapMove(black, 'd8h4');
  await press(black, 'Chat');
  await press(black, 'Good luck!');
  await sees(white, 'Good luck!');
  assert.equal(await white.locator('.framed').count(), 0);
  await inspect(black, 'game-premove');

  await tapMove(white, 'g2g4');
  await sees(white, 'By checkmate.');
  assert.deepEqual(await score(white), ['f3', 'e5', 'g4', 'Qh4#']);
  await sees(black, /1500\? \(\+\d+\)/);
  await inspect(white, 'game-over');
  await press(white, 'PGN');
  assert.match(await white.getByRole('textbox', { name: 'PGN' }).inputValue(), /2\. g4\s\{\[%clk [\d:.]+\]\}\s2\.\.\. Qh4#\s\{.*\}\s0-1/);
  await press(white, 'Close');
  await press(white, 'e5');
  await holds(white, 'd8', 'Black queen');

  await press(white, 'Rematch');
  await press(black, 'Accept');
  await headline(black, 'Your move');
  await press(black, 'Cancel the game');
  await headline(white, 'Game cancelled');

  await follow(white, 'Watch');
  await sees(white, /(Ada|Boris) wins/);
});

test('four sit down at a Four Stressed table by its code', async () => {
  const host = await visit('/play/games/four');
  await choose(host, 'Online table');
  await inspect(host, 'new-four');
  await press(host, 'Create the table');
  const code = await host.getByLabel('Table code').and(host.locator('output')).innerText();
  await host.getByRole('radio', { name: '2 min' }).click();
  await sees(host, '2 min a move');

  const pages = [host];
  for (const node of [0, 1, 2]) {
    const page = await visit('/', { node, viewport: phone });
    await page.getByLabel('Table code').fill(` ${code.toLowerCase()} `);
    await press(page, 'Join');
    await sees(page, 'Waiting for the host');
    pages.push(page);
    if (node === 0) await inspect(host, 'waiting-room');
  }
  await press(host, 'Start the game');
  for (const [seat, move] of ['h2h4', 'b7d7', 'g13g11', 'm8k8'].entries()) await tapMove(pages[seat] ?? host, move);
  await holds(host, 'k8', 'Clubs pawn');

  const hearts = pages[1] ?? host;
  assert.equal(await hearts.getByRole('row').last().locator('[data-square="a7"]').count(), 1, 'one’s own army is at the bottom');
  await press(hearts, 'Resign');
  await hearts.getByRole('dialog').getByRole('button', { name: 'Resign' }).click();
  await holds(host, 'a7', 'Stone king');
  await inspect(host, 'game-four');
});

test('Duel Chaos has a turn with a sacrifice, and one with a trade', async () => {
  const page = await visit('/play/games/duel-chaos', { viewport: phone });
  await choose(page, 'Same device');
  await inspect(page, 'new-chesstalt');
  await press(page, 'Start the game');
  await page.getByLabel('Turn to face whoever moves').check();

  await press(page, 'Sacrifice');
  await square(page, 'c2').tap();
  await sees(page, 'The rook on c2 buys one more move now, and 2 for your bank.');
  await press(page, 'Give it up');
  await sees(page, '2 moves in hand');
  await sees(page, 'Bank 2');
  assert(await page.getByRole('button', { name: 'Trade', exact: true }).isDisabled());
  await sees(page, 'this turn has had it');
  await tapMove(page, 'c1d2');
  await holds(page, 'd2', 'frozen');
  await inspect(page, 'game-chaos');
  await tapMove(page, 'f2e2');

  await headline(page, 'Black to move');
  assert.equal(await page.getByRole('row').last().locator('[data-square="e8"]').count(), 1, 'the board faces Black');
  await press(page, 'Trade');
  await square(page, 'd8').tap();
  await press(page, 'Next');
  await press(page, 'Buy a rook for 5');
  await inspect(page, 'game-trade');
  await press(page, 'Next');
  await sees(page, 'comes back as change: bishop and pawn.');
  await press(page, 'Next');
  assert.equal(await square(page, 'd8').and(page.locator('.reachable')).count(), 0, 'no pawn on the back rank');
  for (const name of ['d6', 'd8', 'e7']) await square(page, name).and(page.locator('.reachable')).tap();
  await press(page, 'Make the trade');
  await holds(page, 'd8', 'Black rook, frozen');
  await holds(page, 'e7', 'Black bishop, frozen');
  await holds(page, 'd6', 'Black pawn, frozen');
});

test('Wild is played against the computer, by keyboard too', async () => {
  const page = await visit('/play/games/wild');
  await press(page, 'Start the game');
  await square(page, 'e2').and(page.locator('.movable')).focus();
  for (const key of ['Enter', 'ArrowUp', 'ArrowUp', 'Enter']) await page.keyboard.press(key);
  await sees(page, 'e2–e4');
  await holds(page, 'g1', 'White Pegasus');
  await tapMove(page, 'g1f3');
  await page.locator('.score button').nth(3).waitFor();
  assert.equal((await score(page))[2], 'Sg1–f3');
  await inspect(page, 'game-wild');

  await follow(page, 'Play');
  await follow(page, /Your game/);
  await press(page, 'Offer a draw');
  await sees(page, 'The computer declines the draw and plays on.');
  await press(page, 'Resign');
  await page.getByRole('dialog').getByRole('button', { name: 'Resign' }).click();
  await headline(page, 'Easy computer wins');
});

test('a pawn promotes by choice, and a Chess960 king castles either way', async () => {
  const me = await bot();
  const setup = { variant: 'chess960', fen: '4k2r/1P3p2/8/8/8/8/8/4K2R w Hh - 0 1', time: {} };
  const { table } = await me.client.ask('createTable', { setup, seats: [{ me: true }, { me: true }] }, 'seated');
  const page = await visit(`/table/${table}`, { as: me });
  await tapMove(page, 'e1h1');
  await headline(page, 'Black to move');
  await tapMove(page, 'e8g8');
  await tapMove(page, 'b7b8');
  await inspect(page, 'promotion');
  await press(page, 'knight');
  await page.locator('.score button').nth(2).waitFor();
  assert.deepEqual(await score(page), ['O-O', 'O-O', 'b8=N']);
});

test('a game goes on when the browser’s node is killed', async () => {
  const friend = await bot();
  const page = await visit('/play/friend');
  await choose(page, 'White');
  await inspect(page, 'friend');
  await press(page, 'Get the link');
  const table = (await page.getByLabel('Link to this table').inputValue()).split('/').at(-1);
  await friend.client.call('joinTable', { table });
  friend.client.watch(`table/${table}`, {
    update({ body }) {
      const ply = body.case === 'moved' || body.case === 'table' ? (body.value.state?.ply ?? 0) : 0;
      const action = { 1: 'e7e5', 3: 'b8c6', 5: 'a7a6' }[ply];
      if (action) friend.client.call('move', { table, ply, action }).catch(() => {}); // A snapshot may repeat a ply.
    },
  });
  await tapMove(page, 'e2e4');
  await holds(page, 'e5', 'Black pawn');
  await page.waitForFunction(() => performance.getEntriesByType('resource').some(({ name }) => name.includes('PressBox')));
  // The chunks that it imports are fetched after it, and must have come before the node goes.
  await page.evaluate(`import(performance.getEntriesByType('resource').find(({ name }) => name.includes('PressBox')).name).then(() => {})`);

  let reloaded = false;
  page.on('load', () => (reloaded = true));
  // The banner may be gone before a poll could see it.
  await page.evaluate(`new MutationObserver(() => (window.warned ||= document.body.innerText.includes('Reconnecting…')))
    .observe(document.body, { subtree: true, childList: true, characterData: true })`);
  const [node] = cluster().nodes;
  assert(node);
  // Frozen first, the node takes the move and never answers.
  process.kill(node.pid, 'SIGSTOP');
  await tapMove(page, 'g1f3');
  cluster().kill(node);

  await holds(page, 'c6', 'Black knight');
  await tapMove(page, 'f1b5');
  await holds(page, 'a6', 'Black pawn');
  assert.deepEqual(await score(page), ['e4', 'e5', 'Nf3', 'Nc6', 'Bb5', 'a6']);
  assert.equal(await page.evaluate('window.warned'), true);
  await follow(page, 'Watch');
  await headline(page, 'The Press Box');
  assert(!reloaded);
});
