import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import { Code } from '@protocol/error';
import { follow, inspect, press, sees, site, type Bot } from './harness';

const rootToken = 'the-admin-token';
const { visit, bot, cluster } = site(['--admin-token', rootToken, '--first-move-time', '5m']);

const card = (page: Page, title: string) => page.locator('section').filter({ has: page.getByRole('heading', { name: title, exact: true }) });
const tabs = (page: Page) => page.getByRole('navigation', { name: 'Console' }).getByRole('link');
const tab = (page: Page, name: string) => tabs(page).filter({ hasText: name }).click();
const board = (page: Page, plies: number) => page.getByRole('img', { name: `The board after ${plies} plies` }).waitFor();

async function openConsole(token: string): Promise<Page> {
  const page = await visit('/', { origin: cluster().console, refusals: true });
  await page.getByLabel('Token').fill(token);
  await press(page, 'Open the console');
  await sees(page, 'Healthy');
  return page;
}

async function play(white: Bot, black: Bot, moves: string): Promise<string> {
  const { table } = await white.client.ask('createTable', { setup: { time: { baseMs: 600_000 } }, seats: [{ me: true }, {}] }, 'seated');
  await black.client.call('joinTable', { table });
  for (const [ply, action] of moves.split(' ').entries()) await (ply % 2 ? black : white).client.call('move', { table, ply, action });
  return table;
}

async function decide(page: Page, button: string, reason: string, confirm: string) {
  await press(page, button);
  await page.getByLabel('Reason, which the player reads').fill(reason);
  if (button === 'Suspend') await page.getByLabel('Until').fill(`${new Date().getFullYear() + 2}-03-01T12:00`);
  await press(page, confirm);
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

test('from a report, through the suspect’s games, to a suspension and its lifting, all in the log', async () => {
  const [ada, mallory] = await Promise.all([bot('Ada'), bot('Mallory_9')]);
  await play(ada, mallory, 'f2f3 e7e5 g2g4 d8h4');
  const reported = await play(mallory, ada, 'e2e4 e7e5 f1c4 b8c6 d1h5 g8f6 h5f7');
  await ada.client.call('report', { player: mallory.player, reason: 1, place: `table/${reported}` });
  const running = await play(mallory, ada, 'd2d4 d7d5 c2c4 e7e6');

  const owner = await openConsole(rootToken);
  await tab(owner, 'Staff');
  await press(owner, 'New token');
  await owner.getByLabel('Name of its holder').fill('kim');
  await owner.getByLabel('support:').check();
  await press(owner, 'Make the token');
  const page = await openConsole(await owner.locator('.secret b').innerText());
  await inspect(owner, 'desk-staff');
  assert.deepEqual(await tabs(page).allInnerTexts(), ['Cluster', 'Schedule', 'Live games', 'Players', 'Reports', 'Log']);
  assert.equal(await page.getByRole('button', { name: /Drain|Kill/ }).count(), 0);

  await tab(page, 'Live games');
  await page.getByRole('row', { name: /Mallory_9.*Ada.*playing/ }).waitFor();
  await inspect(page, 'desk-live');
  for (const [query, table, phase] of [['LLOR', running, 'playing'], [` https://chess.example/table/${reported}?from=chat `, reported, 'finished']] as const) {
    await page.getByLabel('Nickname, link or table code').fill(query);
    await press(page, 'Search');
    await page.waitForURL(({ hash }) => new URLSearchParams(hash.split('?')[1]).get('q') === query.trim());
    await page.getByRole('row', { name: table }).filter({ hasText: phase }).waitFor();
  }

  await tab(page, 'Reports');
  await follow(page, 'Open 1');
  await board(page, 7);
  await card(page, 'The reported game').getByRole('button', { name: 'Bc4' }).click();
  await board(page, 3);
  assert.equal(await page.locator('.diagram [title=c4] .piece.white').count(), 1);
  await inspect(page, 'desk-report');
  await card(page, 'Recent games').getByRole('row', { name: '4 plies' }).getByRole('button', { name: 'Replay' }).click();
  await board(page, 4);
  await sees(page, 'Qh4#');

  const reason = '<b>Engine</b> moves in two games';
  const hers = await visit('/', { as: mallory });
  await decide(page, 'Suspend', reason, 'Suspend the account');
  await sees(page, /Suspended until 1 Mar/);
  await sees(page, 'It was resolved');
  await hers.getByRole('alert').filter({ hasText: 'suspended until' }).getByText(reason).waitFor();
  await inspect(hers, 'desk-suspended');
  await assert.rejects(mallory.client.call('seek', { setup: { time: { baseMs: 300_000 } } }), { code: Code.SUSPENDED });

  await tab(page, 'Players');
  await page.getByLabel('Part of a nickname').fill('ory_');
  await press(page, 'Search');
  await follow(page, 'Mallory_9');
  await card(page, 'Games').getByRole('row', { name: 'loss' }).waitFor();
  await card(page, 'Token history').getByRole('row', { name: 'welcome' }).waitFor();
  await inspect(page, 'desk-player');
  await decide(page, 'Lift suspension', 'Appeal upheld', 'Lift it now');
  await sees(page, 'In good standing');
  await hers.getByText('suspended until').waitFor({ state: 'detached' });
  await play(mallory, ada, 'e2e4');

  await tab(page, 'Log');
  for (const [action, why] of [['SuspendPlayer', reason], ['ReopenPlayer', 'Appeal upheld']] as const) {
    const cells = await page.getByRole('row', { name: action }).waitFor().then(() => page.getByRole('row', { name: action }).getByRole('cell').allInnerTexts());
    assert.deepEqual([cells[1], cells[3], cells[4], cells[5]?.trim()], ['kim', 'Mallory_9', why, 'done']);
  }
  await inspect(page, 'desk-log');

  // A closure signs her out and says why, and a new code lets her back in once it is undone.
  await follow(page, 'Mallory_9');
  await decide(page, 'Close account', 'A second account', 'Close it');
  await hers.getByRole('alert').filter({ hasText: 'was closed' }).getByText('A second account').waitFor();
  await decide(page, 'Reopen', 'It was her brother’s', 'Reopen the account');
  await decide(page, 'New recovery code', 'Lost the old one', 'Issue the code');
  await hers.goto('/profile/recover');
  await hers.getByLabel('Recovery code').fill(await page.locator('.secret b').innerText());
  await hers.keyboard.press('Enter');
  await follow(hers, 'Notices');
  await sees(hers, 'It was her brother’s');
  await inspect(hers, 'desk-notices');

  await press(owner, 'Revoke');
  await press(owner, 'Revoke the token');
  await sees(page, 'wrong, or was revoked');
});
