import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import { follow, inspect, press, sees, site, type Bot } from './harness';

const token = 'the-admin-token';
const { visit, bot, cluster } = site(['--admin-token', token, '--first-move-time', '5m', '--zone', 'attic']);

function post(origin: string, method: string, request = {}, headers: Record<string, string> = {}) {
  return fetch(`${origin}/rookery.admin.v1.${method}`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', Authorization: `Bearer ${token}`, ...headers },
    body: JSON.stringify(request),
  });
}

async function unlock(page: Page, given = token) {
  await page.getByLabel('Token').fill(given);
  await press(page, 'Open the console');
}

/** The first node also answers the console's calls, so that one kill tries both. */
async function tableOnFirstNode({ client }: Bot): Promise<string> {
  const nodeIn = async (method: string, request = {}) => ((await (await post(cluster().console, method, request)).json()) as { node?: string }).node;
  for (;;) {
    const { table } = await client.ask('createTable', { setup: { time: { baseMs: 3_600_000 } }, seats: [{ me: true }, { me: true }] }, 'seated');
    if ((await nodeIn('AdminService/Locate', { actor: `table/${table}` })) === (await nodeIn('AdminService/Status'))) return table;
  }
}

const card = (page: Page, title: string) => page.locator('section').filter({ has: page.getByRole('heading', { name: title, exact: true }) });
const tab = (page: Page, name: string) => page.getByRole('navigation', { name: 'Console' }).getByRole('link', { name }).click();

test('calls need the token and the console’s origin, and no node can be told to kill', async () => {
  const [front, node] = [cluster().console, cluster().nodes[0]?.admin ?? ''];
  for (const [origin, method] of [[front, 'DevService/ListProcesses'], [front, 'AdminService/Status'], [node, 'InspectionService/GetMetrics']] as const) {
    assert.equal((await post(origin, method)).status, 200);
    assert.equal((await post(origin, method, {}, { Authorization: '' })).status, 401);
    assert.equal((await post(origin, method, {}, { Origin: 'http://127.0.0.1:1' })).status, 403);
  }
  assert.equal((await post(node, 'DevService/KillProcess', { name: 'node1' })).status, 404);
  assert.equal((await post(node, 'InspectionService/GetActor', { actor: 'cluster/directory' })).status, 404);
  assert.equal((await post(node, 'InspectionService/GetActor', { actor: 'table' })).status, 400);
});

test('pages of actors hold each of them once', async () => {
  const players = await Promise.all(Array.from({ length: 5 }, async (_, i) => `player/${(await bot(`Listed${i}`)).player}`));
  for (const stored of [false, true]) {
    const found: string[] = [];
    for (let after: string | undefined = ''; after !== undefined; ) {
      const response = await post(cluster().console, 'InspectionService/ListActors', { kind: 'player', stored, after, limit: 2 });
      const { actors = [], next } = (await response.json()) as { actors?: { actor: string }[]; next?: string };
      assert(response.ok && actors.length <= 2);
      found.push(...actors.map(({ actor }) => actor));
      after = next;
    }
    assert.deepEqual(found.filter((id) => players.includes(id)).sort(), players.sort());
  }
});

test('an operator watches a game change nodes, and runs the cluster', async () => {
  const [ada, bob] = await Promise.all([bot('Ada'), bot('Bob')]);
  const table = await tableOnFirstNode(ada);
  const move = (ply: number, action: string) => ada.client.call('move', { table, ply, action, seat: ply % 2 });
  await move(0, 'e2e4');
  await ada.client.call('report', { player: bob.player, reason: 1, place: `table/${table}` });
  await bob.client.call('report', { player: ada.player, reason: 3 });

  const page = await visit('/', { origin: cluster().console, refusals: true });
  await unlock(page, 'wrong');
  await page.getByRole('alert').getByText('missing or wrong').waitFor();
  await unlock(page);
  await sees(page, 'Healthy');
  await sees(page, 'Zone attic');
  await sees(page, /(stockfish|built-in) engine/);

  await tab(page, 'Actors');
  await follow(page, `table/${table}`);
  await sees(page, 'action: e2e4');

  const direct = await visit(`/#actors?id=table/${table}`, { origin: cluster().nodes[0]?.admin, refusals: true });
  await unlock(direct);
  await sees(direct, 'Where it runs');
  assert.equal(await direct.getByRole('button', { name: /Kill/ }).count(), 0);

  await press(page, 'Kill node1');
  await sees(page, /moved to node[23]/);
  await sees(direct, 'Reconnecting');
  await move(1, 'e7e5');
  await sees(page, 'action: e7e5');
  await inspect(page, 'console-actor');

  await tab(page, 'Cluster');
  await sees(page, 'node1 is down');
  await sees(page, 'as seen by node2');
  await inspect(page, 'console-cluster');
  await press(page, 'Restart node1');
  await sees(direct, 'Healthy');
  await sees(direct, 'action: e7e5');
  await direct.close();

  await card(page, 'node3').getByRole('button', { name: 'Drain' }).click();
  await press(page, 'Drain the node');
  await sees(page, 'node3 is drained');
  await press(page, 'Undo drain');
  await card(page, 'node3').getByText('up', { exact: true }).waitFor();

  await tab(page, 'Schedule');
  const name = '<img src=x> Cup';
  await card(page, 'Tournament series').getByRole('button', { name: 'Add a series' }).click();
  await page.getByLabel('Name (optional)').fill(name);
  await page.getByLabel('Length (min)').fill('0');
  await press(page, 'Add');
  await sees(page, 'an Arena runs for');
  await page.getByLabel('Length (min)').fill('20');
  await press(page, 'Add');
  const series = card(page, 'Tournament series').getByRole('row', { name });
  await series.waitFor();
  await card(page, 'Turbo Live events').getByRole('button', { name: 'Open one' }).click();
  await page.getByLabel('Entry (tokens)').fill('77');
  await press(page, 'Open');
  const event = page.getByRole('row', { name: '77 tokens' });
  await event.waitFor();
  await inspect(page, 'console-schedule');
  for (const [row, action, confirm] of [[series, 'Remove', 'Remove the series'], [event, 'Cancel', 'Cancel the event']] as const) {
    await row.getByRole('button', { name: action }).click();
    await press(page, confirm);
    await row.waitFor({ state: 'detached' });
  }

  await tab(page, 'Reports');
  const ofBob = page.getByRole('row', { name: 'outside help' });
  await ofBob.getByRole('button', { name: 'Rename' }).click();
  await page.getByLabel('New nickname').fill('Robert');
  await press(page, 'Rename the account');
  await ofBob.getByRole('link', { name: 'Robert' }).waitFor();
  await inspect(page, 'console-reports');
  await follow(page, 'Robert');
  await follow(page, 'Its actor');
  await sees(page, /code_hash: "\(\d+ bytes withheld\)"/);
  assert.equal((await post(cluster().console, 'AdminService/CloseAccount', { player: '@Robert' })).status, 200);
  await tab(page, 'Reports');
  await sees(page, '1 waiting');
  await press(page, 'Resolve');
  await sees(page, 'No reports are waiting.');

  await tab(page, 'Metrics');
  await sees(page, 'From 3 of 3 nodes');
  await sees(page, /99th percentile [\d.]+ m?s/);
  await page.getByRole('img', { name: 'Commits a second' }).locator('polyline, circle').first().waitFor({ state: 'attached' });
  await inspect(page, 'console-metrics');
  await tab(page, 'Actors');
  await sees(page, `table/${table}`);
  await inspect(page, 'console-actors');
});
