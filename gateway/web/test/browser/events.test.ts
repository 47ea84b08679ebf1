// Turbo Live and tournaments, opened by the operator and filled with bots.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { Team, type RoundOpened } from '@protocol/turbo';
import type { Page } from 'playwright-core';
import { choose, follow, inspect, phone, press, sees, site, square, tapMove, type Bot } from './harness';
import { operate } from './operator';

const { visit, bot, cluster } = site();

const earned = async ({ client }: Bot) => Number((await client.ask('getMe', {}, 'me')).wallet?.earned);

/** With nobody in it a room waits, and it starts afresh when the last of its fewest players joins. */
const openTurbo = async (terms: object) => (await operate<{ room: string }>(cluster(), 'OpenTurboEvent', { terms: { durationMs: 1_800_000, ...terms } })).room;

test('a voter changes their vote, and sees the shares when the round closes', async () => {
  const room = await openTurbo({ windowMs: 5000, fewestPlayers: 6 });
  const crowd = await Promise.all(Array.from({ length: 5 }, () => bot()));
  const page = await visit('/');
  await follow(page, /Turbo Live/);
  const listed = page.locator(`.fixtures a[href="/room/${room}"]`);
  await listed.waitFor();
  await inspect(page, 'turbo-events');
  await listed.click();
  await press(page, 'Join for free');
  await sees(page, /Too few have come/);

  for (const { client } of crowd) await client.call('joinRoom', { room });
  const teams = await Promise.all(crowd.map(({ client }) => client.ask('getVoter', { room }, 'voter')));
  const mates = crowd.filter((_, i) => teams[i]?.team === Team.WHITE);
  const { round } = await firstRound(crowd[0] as Bot, room);
  await Promise.all(mates.map(({ client }, i) => client.call('vote', { room, round, revision: 1, move: i ? 'g1f3' : 'd2d4' })));
  await sees(page, '2 of 3 voted');
  await tapMove(page, 'e2e4');
  await sees(page, 'You voted e4.');
  await tapMove(page, 'd2d4');
  await sees(page, 'You voted d4.');
  assert.equal(await page.locator('[data-arrow]').count(), 1, 'the votes of others are hidden');

  await sees(page, 'Black is voting');
  assert.deepEqual(await page.locator('[data-arrow] text').allTextContents(), ['33%', '67%']);
  assert.match((await page.getByRole('meter').getAttribute('aria-valuetext')) ?? '', /^100%, against a cut line of 61.7%/);
  await inspect(page, 'turbo-room');
});

function firstRound({ client }: Bot, room: string): Promise<RoundOpened> {
  return new Promise((resolve) =>
    client.watch(`room/${room}`, {
      update({ body }) {
        const round = body.case === 'room' ? body.value.round : body.case === 'roundOpened' && body.value;
        if (round) resolve(round);
      },
    }),
  );
}

test('a voter who falls below the line is cut, and tops up', async () => {
  const room = await openTurbo({ windowMs: 250, entry: 30 });
  const [ada, ...others] = await Promise.all([bot('Ada'), bot('Boris'), bot('Carmen'), bot('Dmitri')]);
  const before = await earned(ada);
  const page = await visit(`/room/${room}`, { as: ada, viewport: phone });
  await press(page, 'Join for 30 tokens');
  await sees(page, 'Your team');
  for (const { client } of others) {
    await client.call('joinRoom', { room });
    // They vote in every round, and are refused in the other team's.
    client.watch(`room/${room}`, {
      update({ body }) {
        if (body.case !== 'roundOpened') return;
        const { round, legal } = body.value;
        client.call('vote', { room, round, revision: 1, move: legal[0] }).catch(() => {});
      },
    });
  }

  await sees(page, 'You have been cut');
  assert.equal((await ada.client.ask('getVoter', { room }, 'voter')).out, true);
  await sees(page, '3 top-ups left');
  await inspect(page, 'turbo-cut');
  await press(page, 'Top up for 30 tokens');
  await page.getByRole('meter').waitFor();
  assert.equal((await ada.client.ask('getVoter', { room }, 'voter')).topUps, 1);
  assert.equal(await earned(ada), before - 60);
  await operate(cluster(), 'CancelTurboEvent', { room });
  await sees(page, 'The event was called off');
});

test('a player leaves before the start, and practises against the Boss instead', async () => {
  const { room } = await operate<{ room: string }>(cluster(), 'OpenTurboEvent', { startsInMs: 600_000, terms: {} });
  const page = await visit(`/room/${room}`);
  await press(page, 'Join for free');
  await sees(page, 'Your team');
  await inspect(page, 'turbo-waiting');
  await follow(page, 'Play');
  await follow(page, /Your Turbo event/);
  await press(page, 'Leave');
  await sees(page, 'You are watching.');

  await follow(page, 'Play');
  await follow(page, /Turbo practice/);
  await choose(page, /The Boss/);
  await inspect(page, 'turbo-practice');
  assert.equal(await page.getByText('Your Turbo event').count(), 0);
  await press(page, 'Start practice');
  await sees(page, 'Simulated voter');
  await page.locator('.seat', { hasText: 'The Boss' }).waitFor();
});

const clock = { time: { baseMs: 300_000 } };

async function openTournament(terms: object, startsInMs?: number): Promise<string> {
  return (await operate<{ tournament: { id: string } }>(cluster(), 'OpenTournament', { terms: { setup: clock, ...terms }, startsInMs })).tournament.id;
}

/** In each game, the bot makes its first move. When both sides have, it resigns: always to `person`, and otherwise as White. */
function loseEveryGame({ client, player }: Bot, person = ''): void {
  const seen = new Set<string>();
  const play = (table: string, seat: number, againstPerson: boolean) =>
    client.watch(`table/${table}`, {
      update({ body }) {
        const state = (body.case === 'table' || body.case === 'moved') && body.value.state;
        if (!state || state.result) return;
        const { ply, position } = state;
        if (ply < 2 && position?.turn === seat) void client.call('move', { table, ply, action: position.legal[0] });
        if (ply === 2 && (againstPerson || seat === 0)) void client.call('resign', { table });
      },
    });
  client.watch(`player/${player}`, {
    update({ body }) {
      for (const { table, seats } of body.case === 'me' ? body.value.running : []) {
        const holders = seats.map((seat) => seat.player);
        if (!seen.has(table)) play(table, holders.indexOf(player), holders.includes(person));
        seen.add(table);
      }
    },
  });
}

/** Waits to be taken to a round's game, and wins it with one move. */
async function winRound(page: Page, round: number): Promise<void> {
  await page.locator('.fixture', { hasText: `Round ${round}` }).waitFor();
  await page.getByRole('heading', { name: /^Your (move|turn)/ }).waitFor();
  const white = await square(page, 'e2').and(page.locator('.movable')).count();
  await tapMove(page, white ? 'e2e4' : 'e7e5');
}

async function download(page: Page, button: string): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return readFile(await file.path(), 'utf8');
}

test('a Sit & Go is played to its prize', async () => {
  const tournament = await openTournament({ name: '<b>The Cup</b>', format: 'TOURNAMENT_FORMAT_SIT_AND_GO', size: 4, fee: 40 });
  const [elena, ...others] = await Promise.all([bot('Elena'), bot('Farid'), bot('Greta'), bot('Hiro')]);
  const before = await earned(elena);
  const page = await visit('/', { as: elena });
  await follow(page, /Tournaments/);
  await sees(page, '<b>The Cup</b>');
  await inspect(page, 'tournaments');
  await follow(page, /The Cup/);
  await press(page, 'Enter for 40 tokens');
  await sees(page, '1 of 4 seats taken');
  await inspect(page, 'queue');
  for (const other of others) {
    loseEveryGame(other, elena.player);
    await other.client.call('joinTournament', { tournament });
  }

  await winRound(page, 1);
  await winRound(page, 2);
  await sees(page, /Returning in/);
  await inspect(page, 'tournament-game');
  await sees(page, 'You finished no. 1 of 4. Your prize is 160 tokens.');
  assert.deepEqual(await page.locator('.match .through.own bdi').allTextContents(), ['Elena', 'Elena']);
  await inspect(page, 'sit-and-go');
  assert.equal(await earned(elena), before + 120);
  assert.equal((await download(page, 'Download PGN')).match(/^\[Result /gm)?.length, 3);
});

test('a member makes a private Swiss, which is found by its code', async () => {
  const [host, friend, ...others] = await Promise.all([bot('Ines'), bot('Jonas'), bot('Kemal'), bot('Lucia'), bot('Mateo')]);
  await operate(cluster(), 'SetTier', { player: host.player, tier: 'TIER_PRO' });
  const [page, invited] = await Promise.all([visit('/tournaments/new', { as: host }), visit('/tournaments', { as: friend })]);
  await choose(page, /^3$/);
  await inspect(page, 'new-swiss');
  await press(page, 'Create');
  await invited.getByLabel('Tournament code').fill(await page.locator('.table-code').innerText());
  await press(invited, 'Find');
  await press(invited, 'Enter for free');
  await sees(page, 'Jonas');
  await inspect(page, 'swiss-open');
  assert.equal(invited.url(), page.url());
  await press(invited, 'Withdraw');
  await sees(page, 'Nobody has entered yet.');

  for (const other of others) {
    loseEveryGame(other);
    await other.client.call('joinTournament', { tournament: page.url().split('/').at(-1) });
  }
  await press(page, 'Start now');
  await page.getByRole('link', { name: /Won, as Black against no\. 3/ }).waitFor();
  await sees(page, 'Bye');
  await inspect(page, 'swiss');
  assert.equal((await download(page, 'Download TRF')).match(/^001 /gm)?.length, 3);
});

test('a latecomer to an Arena pauses, resumes and withdraws', async () => {
  const [late, ...others] = await Promise.all([bot('Nadia'), bot('Omar'), bot('Petra')]);
  const tournament = await openTournament({ format: 'TOURNAMENT_FORMAT_ARENA', lengthMs: 600_000 }, 2000);
  await Promise.all(others.map(({ client }) => client.call('joinTournament', { tournament })));
  const page = await visit(`/tournament/${tournament}`, { as: late, viewport: phone });
  await page.getByRole('link', { name: 'Playing: watch Omar' }).waitFor();
  await press(page, 'Enter for free');
  await press(page, 'Pause');
  await sees(page, 'You are paused');
  await inspect(page, 'arena');
  await press(page, 'Resume');
  await sees(page, 'You are in.');
  await press(page, 'Withdraw');
  assert.doesNotMatch(await page.getByRole('dialog').innerText(), /fee/);
  await page.getByRole('dialog').getByRole('button', { name: 'Withdraw' }).click();
  await sees(page, 'You have withdrawn.');
});
