// What costs something says so first, and what happened is said afterwards, in a game that can be followed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ComputerRoom, Level, OfferKind } from '@protocol/table';
import type { Page } from 'playwright-core';
import { beatMs } from '../../src/screens/table/pace';
import { choose, follow, phone, press, sees, site, square, tapMove, type Bot } from './harness';

const { visit, bot } = site(['--first-move-time', '2m', '--default-tier', 'max']);

const me = { me: true };
const easy = { computer: { level: Level.EASY } };
const confirm = (page: Page, name: string) => page.getByRole('dialog').getByRole('button', { name, exact: true }).click();
const absent = async (page: Page, text: string | RegExp) => assert.equal(await page.getByText(text).count(), 0);

/** Makes a table, and plays some actions at it for whichever seat is on turn. */
async function tableOf({ client }: Bot, setup: object, seats: object[], actions = ''): Promise<string> {
  const { table } = await client.ask('createTable', { setup, seats }, 'seated');
  for (const [ply, action] of actions.split(' ').filter(Boolean).entries()) await client.call('move', { table, ply, action });
  return table;
}

test('a paid room warns before a late cancel, an undo and a resignation, and says what each game brought', async () => {
  const player = await bot('Ada');
  const enter = async (time: object) => `/table/${(await player.client.ask('playComputer', { room: ComputerRoom.CAFE, seat: 0, setup: { time } }, 'seated')).table}`;
  const page = await visit(await enter({}), { as: player, viewport: phone });
  await sees(page, 'Your move');
  // Only the page is 90 seconds on, for one tap, so the entry does come back.
  await page.evaluate(`addEventListener('click', () => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 90000;
    setTimeout(() => (performance.now = now));
  }, { capture: true, once: true })`);
  await press(page, 'Cancel the game');
  await sees(page, 'Your entry of 50 tokens will not come back.');
  await confirm(page, 'Cancel the game');
  await sees(page, 'Entry returned: 50 tokens');

  await page.goto(await enter({}));
  await tapMove(page, 'e2e4');
  await page.locator('.score button').nth(1).waitFor();
  await press(page, 'Undo');
  await sees(page, 'You give up the prize of 100 tokens.');
  await confirm(page, 'Undo');
  await sees(page, 'No moves yet.');
  await absent(page, 'Cancel the game');

  await page.goto(await enter({ baseMs: 300_000 }));
  for (const move of ['a2a3', 'h2h3']) {
    await sees(page, 'Your move');
    await tapMove(page, move);
    await page.locator('.score button').nth(move === 'a2a3' ? 1 : 3).waitFor();
  }
  await press(page, 'Resign');
  await sees(page, 'Your entry of 50 tokens will not come back.');
  await confirm(page, 'Resign');
  await sees(page, /Entry lost: 50 tokens · Practice rating \d+ \(−\d+\)/);
});

test('on one device a draw is confirmed, no teammate is promised, and the board goes on facing the mover', async () => {
  const player = await bot();
  const page = await visit(`/table/${await tableOf(player, { variant: 'brawl-classic' }, [me, me, me, me])}`, { as: player, viewport: phone });
  await press(page, 'Resign');
  await sees(page, 'Your whole side will lose. This cannot be taken back.');
  await confirm(page, 'Cancel');
  await page.getByLabel('Turn to face whoever moves').check();
  await page.reload();
  await page.getByRole('checkbox', { name: 'Turn to face whoever moves', checked: true }).waitFor();
  await press(page, 'Offer a draw');
  await sees(page, 'the game will end at once');
  await confirm(page, 'Offer a draw');
  await sees(page, 'By agreement.');
});

test('giving up the last piece is said to lose', async () => {
  const player = await bot();
  const down = 'trade:c1,d1,f1,c2,f2,c3,f3,c4,d4,e4,f4>Q@c1,Q@d1,Q@f1,R@c2,B@f2';
  const table = await tableOf(player, { variant: 'duel-chaos' }, [me, me], down);
  // White gives up a piece a turn, and both sides otherwise move quietly.
  for (const actions = [down]; ; ) {
    const { board, position } = await player.client.ask('replay', { variant: 'duel-chaos', actions }, 'replayed');
    const { turn, legal = [] } = position ?? {};
    const sacrifice = turn === 0 && legal.find((action) => action.startsWith('sac:'));
    if (sacrifice && board?.pieces.filter(({ seat }) => seat === 0).length === 2) break;
    const action = sacrifice || legal.find((move) => !move.startsWith('sac:') && !board?.pieces.some(({ square }) => move.endsWith(square)));
    await player.client.call('move', { table, ply: actions.length, action });
    actions.push(action ?? '');
  }
  const page = await visit(`/table/${table}`, { as: player, viewport: phone });
  await press(page, 'Sacrifice');
  await page.locator('.square.reachable').tap();
  await sees(page, 'Giving it up loses the game.');
  await press(page, 'Give it up');
  await sees(page, 'Black wins');
});

test('an offer that is declined, withdrawn or passed over is said to be', async () => {
  const [player, rival] = [await bot(), await bot()];
  const table = await tableOf(player, { time: {} }, [me, {}]);
  await rival.client.call('joinTable', { table });
  await player.client.call('move', { table, action: 'e2e4' });
  await rival.client.call('move', { table, ply: 1, action: 'e7e5' });
  const page = await visit(`/table/${table}`, { as: player, viewport: phone });
  await press(page, 'Offer a draw');
  await sees(page, 'Waiting for');
  await rival.client.call('answerOffer', { table, offer: 1 });
  await sees(page, 'Your offer was declined.');
  await rival.client.call('makeOffer', { table, kind: OfferKind.DRAW });
  await sees(page, 'Accept');
  await rival.client.call('answerOffer', { table, offer: 2 });
  await sees(page, 'The offer was withdrawn.');
  await tapMove(page, 'g1f3');
  await press(page, 'Offer a draw');
  await sees(page, 'Waiting for');
  await rival.client.call('move', { table, ply: 3, action: 'b8c6' });
  await sees(page, 'The offer lapsed');
});

test('among four, moves are written in full, looking back shows the points of then, and a stone army wins on points', async () => {
  const player = await bot();
  const table = await tableOf(player, { variant: 'four' }, [me, me, me, me], 'h2h3 b5c5 e13e12 m5l5 g1m7');
  const page = await visit(`/table/${table}`, { as: player, viewport: phone });
  const spades = page.locator('[data-seat="0"]');
  await spades.getByText('1 pt · Crown').waitFor();
  assert.deepEqual((await page.locator('.score button').allTextContents()).slice(-2), ['m5–l5', 'Qg1×m7+']);
  assert.equal(await page.locator('.square:is(.last, .recent)').count(), 8);
  await press(page, 'One move back');
  await spades.getByText('0 pts').waitFor();
  for (const seat of [0, 1, 2]) await player.client.call('resign', { table, seat });
  await sees(page, 'On points, when only one king was left.');
});

test('computers move a beat apart, and a player who is out is told why and can go on', async () => {
  const player = await bot();
  const page = await visit(`/table/${await tableOf(player, { variant: 'four' }, [me, easy, easy, easy])}`, { as: player, viewport: phone });
  await square(page, 'h2').and(page.locator('.movable')).tap();
  const before = performance.now();
  await square(page, 'h3').tap();
  await page.locator('.score button').nth(3).waitFor();
  // A busy machine can only make it longer.
  assert(performance.now() - before >= 2 * beatMs, 'three moves came in under two beats');
  await press(page, 'Resign');
  await confirm(page, 'Resign');
  await page.locator('.headline', { hasText: 'You are out' }).getByText(/^Resigned/).waitFor();
  await follow(page, 'New game');
  await sees(page, 'Quick pairing');
});

test('a friend moves to the seat of the host’s partner, and sees that the crown is off', async () => {
  const [host, friend] = [await bot(), await bot()];
  const { table } = await host.client.ask('createTable', { setup: { variant: 'four', noCrown: true }, code: true }, 'seated');
  await friend.client.call('joinTable', { table });
  const [hosting, page] = await Promise.all([visit(`/table/${table}`, { as: host }), visit(`/table/${table}`, { as: friend, viewport: phone })]);
  await sees(page, 'No crown');
  await hosting.getByRole('radio', { name: 'Four Stressed Pairs' }).click();
  await page.getByRole('heading', { name: 'Four Stressed Pairs' }).waitFor();
  await page.getByRole('listitem').filter({ hasText: 'Diamonds' }).getByRole('button', { name: 'Sit here' }).tap();
  await page.getByRole('listitem').filter({ hasText: 'Host' }).getByText('Partner').waitFor();
  await hosting.getByRole('radio', { name: 'Each for themselves' }).click();
  await page.getByRole('heading', { name: 'Four Stressed', exact: true }).waitFor();
  await sees(page, 'No crown');
});

test('a recovery code that was never confirmed is mentioned until it is', async () => {
  const page = await visit('/profile', { viewport: phone });
  await sees(page, 'lost for good if this browser clears its data');
  await follow(page, 'Make an account');
  await page.getByLabel('Nickname').fill('Forgetful');
  await page.getByLabel('I will play fair').check();
  await press(page, 'Sign up');
  await page.locator('.new-code code').waitFor();
  page.once('dialog', (leaving) => void leaving.accept());
  await page.reload();
  await sees(page, 'You never said that you had kept your recovery code.');
  await press(page, 'Replace the code');
  await confirm(page, 'Replace the code');
  await page.locator('.new-code code').waitFor();
  await press(page, 'I have kept it');
  await page.locator('.new-code').waitFor({ state: 'detached' });
});

test('a member names a Swiss, reports an entrant and calls it off, and the notice has its name', async () => {
  const [host, entrant] = [await bot('Hosting'), await bot('Entrant')];
  const page = await visit('/tournaments/new', { as: host, viewport: phone });
  await choose(page, 'Custom');
  await page.getByLabel('Minutes each').fill('0');
  await sees(page, 'more than 0');
  await page.getByLabel('Minutes each').fill('3');
  await page.getByLabel(/^Name/).fill('Friday Night');
  await press(page, 'Create');
  await page.getByRole('heading', { name: 'Friday Night' }).waitFor();
  await entrant.client.call('joinTournament', { tournament: page.url().split('/').at(-1) });
  await press(page, 'Report or block Entrant');
  await press(page, 'Block');
  await sees(page, 'Entrant is blocked.');
  await press(page, 'Call it off');
  await confirm(page, 'Call it off');
  await sees(await visit('/profile/notices', { as: entrant }), 'Friday Night');
});
