// What happens while the player is looking at another screen.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import { follow, inspect, phone, press, sees, site, type Bot } from './harness';
import { operate } from './operator';
import { addressOf, longClock, newGameOf, observe, startGame, stateOf, until, walk } from './scenes';

// Tests see an absence itself, and a slow machine must not turn a reload into a lost seat.
const { visit, bot, cluster } = site(['--first-move-time', '2m', '--stand-in-time', '30s', '--seek-grace', '1s']);

const bar = (page: Page, text: string | RegExp) => page.locator('.bar', { hasText: text });
const confirm = (page: Page, name: string) => page.getByRole('dialog').getByRole('button', { name, exact: true }).click();
const puzzleFor = async ({ client }: Bot) => `/puzzles/${(await client.ask('nextPuzzle', {}, 'puzzle')).id}`;

async function openTournament(terms: object, startsInMs?: number): Promise<string> {
  return (await operate<{ tournament: { id: string } }>(cluster(), 'OpenTournament', { terms: { setup: longClock, ...terms }, startsInMs })).tournament.id;
}

const openTurbo = async (terms: object, startsInMs = 0) => (await operate<{ room: string }>(cluster(), 'OpenTurboEvent', { terms, startsInMs })).room;

/** What the floating bars lie over, of all that a game needs. It runs in the page. */
function coveredByBars(): string[] {
  const over = document.querySelector('.engagements')?.getBoundingClientRect() ?? new DOMRect();
  return [...document.querySelectorAll('[role=grid], .clock, .game .actions .button')].flatMap((part) => {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    return left < over.right && over.left < right && top < over.bottom && over.top < bottom ? `${part.className} ${part.textContent.slice(0, 20)}` : [];
  });
}

test('a game follows its player to a puzzle and to another game, and a challenge moves no board', async () => {
  const [ada, boris, carmen] = await Promise.all([bot('Ada'), bot('Boris'), bot('Carmen')]);
  await ada.client.call('changeSettings', { settings: { acceptChallenges: true } });
  const game = await startGame(ada, boris);
  const page = await visit(game.address, { as: ada, viewport: phone });
  await sees(page, 'Your move');
  await until('her at the table', game.present);

  await walk(page, await puzzleFor(ada));
  await bar(page, /Your game.*Boris.*Your move/).waitFor();
  await until('the turn in the title', async () => (await page.title()).startsWith('(1) Your move'));
  await inspect(page, 'engagements-puzzle');
  await bar(page, 'Your game').tap();
  await page.getByRole('heading', { name: 'Your move' }).waitFor();

  const before = await page.getByRole('grid').boundingBox();
  carmen.client.watch(`seeker/${carmen.player}`, { update() {} });
  await carmen.client.call('challenge', { opponent: ada.player });
  await sees(page, 'Carmen challenges you');
  assert.deepEqual(await page.getByRole('grid').boundingBox(), before);
  await inspect(page, 'engagements-challenge');
  for (const [width, height] of [[360, 640], [667, 375], [844, 390], [768, 1024], [1440, 900]] as const) {
    await page.setViewportSize({ width, height });
    if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/engagements-${width}.png` });
    assert.deepEqual(await page.evaluate(coveredByBars), [], `at ${width} × ${height}`);
  }
  await page.setViewportSize(phone);
  await press(page, 'Accept');
  await sees(page, 'its clock will go on running');
  await confirm(page, 'Accept');
  await page.waitForURL(`/table/${await newGameOf(ada, game.id)}`);
  await bar(page, /Boris.*Your move/).waitFor();
  assert.equal(game.departures(), 0);
});

test('a second Sit & Go warns first, and waits for the game in hand', async () => {
  const terms = { format: 'TOURNAMENT_FORMAT_SIT_AND_GO', size: 4, fee: 10 };
  const [first, second] = [await openTournament(terms), await openTournament(terms)];
  const [dora, ...others] = await Promise.all([bot('Dora'), bot('Emil'), bot('Farid'), bot('Greta')]);
  const fill = async (tournament: string) => {
    for (const { client } of others) await client.call('joinTournament', { tournament });
  };
  await dora.client.call('joinTournament', { tournament: first });
  const page = await visit(`/tournament/${second}`, { as: dora });
  await bar(page, 'Waiting for the table to fill').waitFor();
  await press(page, 'Enter for 10 tokens');
  await sees(page, 'may run at the same time');
  await confirm(page, 'Enter for 10 tokens');
  await sees(page, '1 of 4 seats taken');

  await fill(first);
  const inHand = await newGameOf(dora);
  await page.waitForURL(`/table/${inHand}`);
  await fill(second);
  const waiting = await observe(others[0], await newGameOf(dora, inHand), dora);
  await page.locator(`.bar[href="${waiting.address}"]`).waitFor();
  await until('her at the second table', waiting.present);
  assert.equal(addressOf(page), `/table/${inHand}`);

  await dora.client.call('resign', { table: inHand });
  await page.locator('.headline.result').waitFor();
  await page.waitForURL(waiting.address);
});

test('an Arena takes a player who has just come, pauses from the table, and shows a game that ends late', async () => {
  const [hiro, ines] = await Promise.all([bot('Hiro'), bot('Ines')]);
  const tournament = await openTournament({ format: 'TOURNAMENT_FORMAT_ARENA', lengthMs: 5000 }, 2000);
  await Promise.all([hiro, ines].map(({ client }) => client.call('joinTournament', { tournament })));
  const game = await observe(ines, await newGameOf(hiro), hiro);
  const [page, spectator] = await Promise.all([visit('/school', { as: hiro }), visit(`/tournament/${tournament}`)]);
  await page.waitForURL(game.address);
  await game.toPersonsTurn();
  await sees(page, 'The Arena has ended');
  await sees(spectator, 'Not scored');
  await ines.client.call('resign', { table: game.id });
  await spectator.locator('.pairings .number', { hasText: /1.0|0.1/ }).waitFor();

  const long = await openTournament({ format: 'TOURNAMENT_FORMAT_ARENA', lengthMs: 600_000 }, 2000);
  await Promise.all([hiro, ines].map(({ client }) => client.call('joinTournament', { tournament: long })));
  await page.waitForURL(`/table/${await newGameOf(hiro, game.id)}`);
  await press(page, 'Pause after this game');
  await page.getByRole('button', { name: 'Pause after this game', pressed: true }).waitFor();
});

test('Turbo events are followed from a puzzle, and from a second window', async () => {
  const jonas = await bot('Jonas');
  const page = await visit(await puzzleFor(jonas), { as: jonas });
  const cancelled = await openTurbo({ entry: 30 }, 600_000);
  await jonas.client.call('joinRoom', { room: cancelled });
  await press(page, '+1 Your other games and events');
  await bar(page, /Your Turbo event.*Starts in/).waitFor();
  await operate(cluster(), 'CancelTurboEvent', { room: cancelled });
  await bar(page, 'Your Turbo event').waitFor({ state: 'detached' });

  const starting = await openTurbo({ entry: 30 }, 1000);
  await jonas.client.call('joinRoom', { room: starting });
  await page.waitForURL(`/room/${starting}`);
  await walk(page, '/profile/notices');
  await sees(page, 'was called off. 30 tokens came back.');
  await bar(page, /Your Turbo event.*Your vote/).waitFor();

  const marathon = await openTurbo({ marathon: true, entry: 150 }, 600_000);
  await walk(page, `/room/${marathon}`);
  await sees(page, 'Join for 150 tokens');
  await jonas.client.call('joinRoom', { room: marathon });
  await sees(page, 'Your team');
});

test('whatever a player has made has a way back, and does not start without them', async () => {
  const [kemal, lucia, mateo] = await Promise.all([bot('Kemal'), bot('Lucia'), bot('Mateo')]);
  const page = await visit('/play/friend', { as: kemal, viewport: phone });
  await press(page, 'Get the link');
  await page.waitForURL(/table/);
  const link = addressOf(page);
  const { id: tournament } = await kemal.client.ask('createTournament', { rounds: 3, private: true }, 'tournament');
  await kemal.client.call('createRoom', { startsInMs: 600_000 });
  await kemal.client.call('createTable', { setup: { variant: 'wild' }, code: true });
  await walk(page, '/school');
  await page.getByRole('button', { name: '3 more' }).waitFor();
  await page.getByRole('navigation').getByRole('link', { name: 'Play' }).click();
  await press(page, '1 more');
  assert.equal(await bar(page, /Your table.*Waiting for 1 player/).count(), 2);
  await bar(page, /Your Turbo event.*Starts in/).waitFor();
  await bar(page, /Your tournament.*Starts in/).waitFor();
  await inspect(page, 'engagements-front');

  for (const { client } of [lucia, mateo]) await client.call('joinTournament', { tournament });
  await kemal.client.call('startTournament', { tournament });
  await bar(page, /Your tournament.*Under way/).waitFor();
  await (await bot()).client.call('joinTable', { table: link.split('/')[2] });
  await page.waitForURL(link);
});

test('a seat at a quick table that was lost says so, and can be taken again', async () => {
  const vera = await bot('Vera');
  const { table } = await vera.client.ask('quickTable', { setup: { variant: 'duel-classic' } }, 'seated');
  await vera.client.call('leaveTable', { table });
  const page = await visit(`/table/${table}`, { as: vera });
  await sees(page, 'You have no seat here.');
  await press(page, 'Join the game');
  await page.locator('.seats', { hasText: 'Vera' }).waitFor();
});

test('a rematch on offer shows everywhere, until a seek withdraws it', async () => {
  const [nadia, omar] = await Promise.all([bot('Nadia'), bot('Omar')]);
  const game = await startGame(nadia, omar);
  await omar.client.call('resign', { table: game.id });
  const page = await visit(game.address, { as: nadia });
  await press(page, 'Rematch');
  await follow(page, 'New game');
  await bar(page, 'You have offered Omar a rematch').waitFor();
  await press(page, /30\+20/);
  await bar(page, 'rematch').waitFor({ state: 'detached' });
  await assert.rejects(omar.client.call('answerOffer', { table: game.id, offer: 1, accept: true }), /does not stand/);
});

const hiddenAndNotified = `
  document.hasFocus = () => false;
  window.notified = [];
  window.Notification = class { static permission = 'granted'; constructor(title, { body }) { notified.push(title + ': ' + body); } close() {} };`;

test('a correspondence seek outlasts its tab, and its game says whose move it is', async () => {
  const [petra, quinn] = await Promise.all([bot('Petra'), bot('Quinn')]);
  const first = await visit('/play/correspondence', { as: petra });
  await press(first, 'Find an opponent');
  await sees(first, 'even while you are away');
  await first.close();

  // Another player's live seek lapses in the time that hers would have.
  await quinn.client.call('seek', { setup: { variant: 'chess960' } });
  await until('a seek', async () => (await stateOf(quinn)).engagements.length === 1);
  await until('it lapse', async () => (await stateOf(quinn)).engagements.length === 0);
  await quinn.client.call('seek', { setup: { time: { days: 3 } }, rated: true });
  const game = await observe(quinn, await newGameOf(petra), petra);
  if (game.onTurn() === petra) await game.move();

  const page = await visit('/', { as: petra, script: hiddenAndNotified });
  await bar(page, /Quinn.*Their move, by \d/).waitFor();
  await game.move();
  await bar(page, /Quinn.*Move by \d.*Your move/).waitFor();
  assert.deepEqual(await page.evaluate('notified'), ['Your move: Chess · 3 days a move, with Quinn']);
  assert.match(await page.title(), /^\(1\) Your move · Play/);
});

test('a sign-in outlasts erased storage, and its end is told across a change of language', async () => {
  const rosa = await bot('Rosa');
  const page = await visit('/', { as: rosa });
  await until('the cookie', async () => (await page.context().cookies()).length === 1);
  await page.evaluate(`localStorage.clear(); localStorage.setItem('rookery.age-checked', 'yes'); localStorage.setItem('rookery.intro-due', '9999-01-01')`);
  await page.reload();
  await sees(page, 'Rosa');

  await rosa.client.call('changeSettings', { settings: { language: 'de' } });
  await page.locator('html[lang=de]').waitFor();
  await sees(page, 'Rosa');
  await operate(cluster(), 'DeleteAccount', { player: rosa.player });
  await sees(page, 'This account was deleted, so you are now a guest. It cannot be recovered.');
});

/** A source of chance that a seed repeats. */
function lotOf(seed: number) {
  return (choices: number) => Math.floor(((seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647) * choices);
}

// Set WANDER_SEED to try another walk between the screens.
const seed = Number(process.env.WANDER_SEED ?? 19);

test(`a player who wanders and reloads is never absent, unseated or unaware (seed ${seed})`, async () => {
  const lot = lotOf(seed);
  const [sven, tara, ugo] = await Promise.all([bot('Sven'), bot('Tara'), bot('Ugo')]);
  const games = [await startGame(sven, tara), await startGame(sven, ugo), await startGame(sven, tara, { time: { days: 1 } })];
  const queue = await openTournament({ format: 'TOURNAMENT_FORMAT_SIT_AND_GO', size: 8 });
  await sven.client.call('joinTournament', { tournament: queue });
  const room = await openTurbo({}, 600_000);
  await sven.client.call('joinRoom', { room });
  const page = await visit('/', { as: sven, viewport: phone });
  const quick = await observe(ugo, (await sven.client.ask('quickTable', { setup: { variant: 'wild' } }, 'seated')).table, sven);

  const attended = [...games.slice(0, 2), quick];
  const places = [...games.map(({ address }) => address), quick.address, `/tournament/${queue}`, `/room/${room}`];
  const screens = [...places, '/', '/puzzles', await puzzleFor(sven), '/school', '/watch', '/profile', '/turbo', '/guide/chess', '/nowhere'];
  const departures = () => attended.map((table) => table.departures());
  let [at, excused] = ['/', [0, 0, 0]];

  for (let step = 0; step < 40; step++) {
    const act = lot(10);
    if (act < 5) await walk(page, (at = screens[lot(screens.length)] ?? '/'));
    else if (act < 8) await games[lot(games.length)]?.move();
    else await page.reload();

    const turns = games.filter((game) => game.onTurn() === sven && game.address !== at).length;
    await until(`${turns} turns in the title at ${at}, step ${step}`, async () => (/^\((\d+)\) Your move/.exec(await page.title())?.[1] ?? '0') === String(turns));
    await page.locator('.engagements .button').filter({ visible: true }).first().waitFor();
    await until(`him at every table, step ${step}`, () => attended.every((table) => table.present()));
    // Only the moment of a reload may show as an absence.
    if (act >= 8) excused = departures();
    assert.deepEqual([addressOf(page), departures()], [at, excused], `step ${step}`);
  }
  const { running, engagements, prompts } = await stateOf(sven);
  assert.deepEqual([running.length, engagements.map(({ kind }) => kind.case).sort(), prompts.length], [3, ['room', 'turn', 'waiting'], 1]);
});
