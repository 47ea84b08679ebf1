import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { fromJsonString } from '@bufbuild/protobuf';
import { DataExportSchema, type Me } from '@protocol/player';
import { OfferKind } from '@protocol/table';
import type { Page } from 'playwright-core';
import { boards } from '../../src/board/prices';
import { avatars, earnedAvatars } from '../../src/ui/avatars';
import { binary } from '../cluster';
import { choose, follow, inspect, phone, press, sees, site, type Bot } from './harness';

const { visit, bot, cluster } = site(['--first-move-time', '2m', '--create-rate', '1000']);

const operate = (...command: string[]) => promisify(execFile)(binary, ['admin', ...command, '--admin', cluster().nodes[0]?.admin ?? '']);
const confirm = (page: Page, name: string) => page.getByRole('dialog').getByRole('button', { name, exact: true }).click();
const stateOf = ({ client }: Bot) => client.ask('getMe', {}, 'me');

/** Goes to one of Profile's pages by its links. */
async function open(page: Page, title: string): Promise<void> {
  await page.getByRole('navigation').getByRole('link', { name: 'Profile' }).click();
  await page.getByRole('main').getByRole('link', { name: new RegExp(`^${title}`) }).click();
}

async function downloaded(page: Page, button: string): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return readFile(await file.path(), 'utf8');
}

async function enterCode(page: Page, code: string, button: string): Promise<void> {
  await page.getByRole('textbox', { name: 'Recovery code' }).fill(code);
  await press(page, button);
}

/** Waits until a player's own state gives an answer. */
function once<T>({ client, player }: Bot, read: (me: Me) => T | undefined): Promise<T> {
  return new Promise((resolve) => {
    const stop = client.watch(`player/${player}`, {
      update({ body }) {
        const answer = body.case === 'me' && read(body.value);
        if (!answer) return;
        stop();
        resolve(answer);
      },
    });
  });
}

/** Two accounts play a rated blitz game and its rematches, and Black mates in each. It gives the last one's sides. */
async function foolsMates(players: [Bot, Bot], games: number): Promise<Record<'white' | 'black', Bot>> {
  for (const { client } of players) await client.call('seek', { setup: { variant: 'standard', time: { baseMs: 300_000 } }, rated: true });
  for (let played = 1, last = ''; ; played++) {
    const { table, seats } = await once(players[0], ({ running }) => running.find((game) => game.table !== last));
    const [white, black] = seats.map((seat) => players.find(({ player }) => player === seat.player)) as [Bot, Bot];
    for (const [ply, action] of ['f2f3', 'e7e5', 'g2g4', 'd8h4'].entries()) await (ply % 2 ? black : white).client.call('move', { table, ply, action });
    if (played === games) {
      // Ratings move just after the result.
      for (const { client } of players) {
        for (let tries = 0; (await client.ask('getRatings', {}, 'ratings')).ratedGames < games; tries++) {
          assert(tries < 500, 'a game was never rated');
          await sleep(20);
        }
      }
      return { white, black };
    }
    for (const { client } of players) await client.call('makeOffer', { table, kind: OfferKind.REMATCH });
    last = table;
  }
}

test('a guest signs up, and a fresh browser recovers the account', async () => {
  await bot('Taken');
  const page = await visit('/profile');
  await sees(page, 'An account adds');
  await inspect(page, 'profile-guest');
  await follow(page, 'Make an account');
  await sees(page, 'One account for each person.');
  await page.getByLabel('I will play fair').check();
  for (const [nickname, answer] of Object.entries({ '<b>x</b>': 'and no spaces', TAKEN: 'Somebody already has that nickname' })) {
    await page.getByLabel('Nickname').fill(nickname);
    await press(page, 'Sign up');
    await sees(page, answer);
  }
  await inspect(page, 'sign-up');
  await page.getByLabel('Nickname').fill('Zoé_7');
  await press(page, 'Sign up');
  const voided = await page.locator('code').innerText();
  await sees(page, '500 tokens');
  await inspect(page, 'profile');
  assert((await downloaded(page, 'Save as a file')).includes(voided));
  await press(page, 'I have kept it');
  await page.locator('code').waitFor({ state: 'detached' });

  await open(page, 'Account');
  await press(page, 'Replace the code');
  await confirm(page, 'Replace it');
  const code = await page.locator('code').innerText();
  assert(!(await page.evaluate(() => JSON.stringify(localStorage))).includes(code));
  await press(page, 'I have kept it');

  const fresh = await visit('/profile/recover', { node: 1, viewport: phone });
  await enterCode(fresh, voided, 'Sign in');
  await sees(fresh, 'No account has that recovery code.');
  await inspect(fresh, 'recover');
  await enterCode(fresh, ` ${code.toLowerCase().replaceAll('-', ' ')} `, 'Sign in');
  await fresh.getByRole('heading', { name: 'Zoé_7' }).waitFor();

  await open(fresh, 'Account');
  const data = fromJsonString(DataExportSchema, await downloaded(fresh, 'Download my data'));
  assert.deepEqual([data.me?.profile?.nickname, data.signIns.length, data.tokenHistory.length], ['Zoé_7', 2, 1]);
  await inspect(fresh, 'account');
  for (const signedOut of [page, fresh]) {
    await fresh.getByRole('button', { name: 'Sign out' }).first().click();
    await confirm(fresh, 'Sign out');
    await sees(signedOut, 'This device was signed out');
    await fresh.getByRole('button', { name: 'Sign out' }).nth(1).waitFor({ state: 'detached' });
  }
});

test('an account claims tokens, buys a board, and limits its purchases', async () => {
  const owner = await bot('Bea');
  const page = await visit('/profile/boards', { as: owner });
  await press(page, 'Buy for 600');
  await confirm(page, 'Buy and use it');
  await sees(page, 'You do not have enough tokens for this board.');
  await confirm(page, 'Cancel');

  await open(page, 'Tokens');
  await press(page, 'Claim 200 free tokens');
  await sees(page, /Next 200 in 3:59:\d\d/);
  await open(page, 'Boards');
  await press(page, 'Buy for 600');
  await confirm(page, 'Buy and use it');
  await page.locator('html.colour[data-board=park]').waitFor();
  await sees(page, /^100 tokens$/);
  await inspect(page, 'boards');

  await operate('purchase', owner.player, '40', '<i>order-1</i>');
  await sees(page, '140 tokens');
  await open(page, 'Notices');
  await sees(page, 'Your purchase of 40 tokens has arrived.');
  await page.locator('.tabs .count').waitFor({ state: 'detached' });
  await inspect(page, 'notices');

  await open(page, 'Tokens');
  await sees(page, 'Purchase · <i>order-1</i>');
  await page.getByRole('row', { name: /Board · Park.*−600 100/ }).waitFor();
  await page.getByLabel('Monthly limit').fill('50');
  await press(page, 'Save the limit');
  await sees(page, 'Your limit is saved.');
  await press(page, 'Pause purchases');
  await confirm(page, 'Pause purchases');
  await sees(page, 'Purchases are paused until');
  await inspect(page, 'tokens');
  assert.equal((await stateOf(owner)).wallet?.controls?.monthlyLimit, 50n);
});

test('the client shows the server’s own boards, prices and avatars', async () => {
  const rich = await bot('Croesus');
  await operate('purchase', rich.player, '100000', 'order-2');
  let held = 100_000n;
  for (const { id, price } of boards.slice(1)) {
    held -= BigInt(price);
    assert.equal((await rich.client.ask('buyBoard', { board: id }, 'wallet')).bought, held, id);
  }
  const state = await stateOf(rich);
  assert.deepEqual(state.boards, boards.map(({ id }) => id));
  assert.deepEqual([...state.avatars, ...Object.keys(earnedAvatars)], Object.keys(avatars));
});

test('a rated game shows in XP, ratings and saved games, and replays', async () => {
  const { white, black } = await foolsMates([await bot('Ivo'), await bot('Una')], 1);
  await black.client.call('block', { player: white.player });
  const page = await visit('/profile', { as: black });
  await sees(page, '20 XP. Level 1 comes at 100.');

  await open(page, 'Saved games');
  await sees(page, /^Won$/);
  await inspect(page, 'saved-games');
  await follow(page, / v /);
  await sees(page, 'By checkmate.');
  await page.locator('[data-square=h4] .piece').waitFor();
  await inspect(page, 'replay');
  await page.getByRole('button', { name: 'g4' }).click();
  await page.locator('[data-square=d8] .piece').waitFor();
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await press(page, 'Copy PGN');
  await sees(page, 'Copied.');
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /WhiteElo "1500".*1\. f3 \{\[%clk 0:05:00\]\}.*Qh4#.*0-1/s);

  await open(page, 'Ratings');
  await page.getByRole('row', { name: /Game against (Ivo|Una).*\+162 1662/ }).waitFor();
  await inspect(page, 'ratings');
  await open(page, 'Leaderboards');
  await sees(page, 'once your rating has lost its “?”');
  await choose(page, 'All time');
  await sees(page, 'You have no points on this ladder.');

  await open(page, 'Blocked players');
  await sees(page, 'Unblock');
  await inspect(page, 'blocked');
  await press(page, 'Unblock');
  await sees(page, 'You have blocked nobody.');
});

test('a settled rating has its rank, and a history of two pages', async () => {
  const { white } = await foolsMates([await bot('Max'), await bot('Moe')], 21);
  const page = await visit('/profile/ratings', { as: white });
  await press(page, 'Show more');
  await sees(page, 'Starting rating');
  assert.equal(await page.getByRole('row', { name: /Game/ }).count(), 21);
  await open(page, 'Leaderboards');
  await sees(page, 'You are number 2 of 2');
  await page.locator('tr.own').getByText(/^(Max|Moe)$/).waitFor();
  await inspect(page, 'leaderboards');
});

test('an account pages through all its games, and a stranger finds only the public one', async () => {
  const owner = await bot('Åsa');
  await foolsMates([owner, await bot('Rival')], 1);
  for (let game = 0; game < 52; game++) {
    const { table } = await owner.client.ask('createTable', { seats: [{ me: true }, { me: true }] }, 'seated');
    await owner.client.call('resign', { table, seat: 0 });
  }
  await once(owner, ({ games }) => games === 53n);
  const games = (page: Page) => page.getByRole('link', { name: / v / });
  const own = await visit('/profile/games', { as: owner });
  await press(own, 'Show more');
  await games(own).nth(52).waitFor();
  assert.equal(await games(own).count(), 53);
  assert.equal((await downloaded(own, 'Download all as PGN')).match(/^\[Event /gm)?.length, 53);

  const page = await visit('/players', { viewport: phone });
  await page.getByLabel('Nickname').fill('Nobody');
  await press(page, 'Find');
  await sees(page, 'Nobody has that nickname.');
  await page.getByLabel('Nickname').fill(' @åSA ');
  await press(page, 'Find');
  await page.getByRole('heading', { name: 'Åsa' }).waitFor();
  await sees(page, /^1(662|338)\?$/);
  await games(page).waitFor();
  await inspect(page, 'player');
  assert.equal((await downloaded(page, 'Download all as PGN')).match(/^\[Event /gm)?.length, 1);
  await games(page).click();
  await sees(page, 'By checkmate.');
});

test('a guest picks an avatar and changes settings', async () => {
  const guest = await bot();
  const page = await visit('/profile/avatars', { as: guest });
  await press(page, 'Owl');
  await page.getByRole('button', { name: 'Owl', pressed: true }).locator('svg').waitFor();
  assert(await page.getByRole('button', { name: 'Boss slayer' }).isDisabled());
  await inspect(page, 'avatars');
  await open(page, 'Settings');
  await page.getByLabel('Show me as online').check();
  await page.getByLabel('High contrast').check();
  await page.locator('html.high-contrast').waitFor();
  await inspect(page, 'settings');
  const { profile, settings } = await stateOf(guest);
  assert.deepEqual([profile?.avatar, settings?.showOnline, settings?.acceptChallenges], ['owl', true, false]);
});

test('an account is deleted from a fresh browser by its code, and from its own', async () => {
  const { client } = await bot();
  const { code } = await client.ask('signUp', { nickname: 'Leaver' }, 'recoveryCode');
  const fresh = await visit('/delete-account', { firstStart: true });
  await enterCode(fresh, 'AAAAA-BBBBB', 'Find the account');
  await sees(fresh, 'That is not a whole recovery code.');
  await inspect(fresh, 'delete-account');
  await enterCode(fresh, code, 'Find the account');
  await sees(fresh, 'Delete Leaver for good?');
  await confirm(fresh, 'Cancel');
  await press(fresh, 'Find the account');
  await confirm(fresh, 'Delete for good');
  await sees(fresh, 'Leaver is gone.');

  // The nickname is free again.
  const leaver = await bot('Leaver');
  const own = await visit('/profile/account', { as: leaver });
  await follow(own, 'Delete an account');
  // The chosen language goes with the account, and the message must outlast the reload that this brings.
  await leaver.client.call('changeSettings', { settings: { language: 'de' } });
  await press(own, 'Leaver löschen');
  await confirm(own, 'Endgültig löschen');
  await sees(own, 'Leaver is gone.');
  await own.getByRole('navigation').getByRole('link', { name: 'Profile' }).click();
  await sees(own, 'Playing as a guest');
  assert.equal(await own.getByText('This device was signed out').count(), 0);
});
