import assert from 'node:assert/strict';
import { test } from 'node:test';
import { build } from 'esbuild';
import type { Page } from 'playwright-core';
import type { Fields } from '@rookery/client';
import { tune } from '../../src/intro/tune';
import { lessons } from '../../src/screens/school/lessons';
import { checkSound, lastSecondsSound, moveSounds } from '../../src/sound/effects';
import type { Note } from '../../src/sound/synth';
import { inspect, press, sees, site, square, tapMove, type Bot } from './harness';
import { operate } from './operator';
import { listener, sensed } from './senses';

const { visit, bot, cluster } = site(['--first-move-time', '2m']);

type Settings = Fields<'changeSettings'>['settings'];

const pitches = (...sounds: Note[][]) => sounds.flat().map(({ hz }) => hz);
const log = (page: Page) => page.getByRole('log').locator('p');
const announced = (page: Page, words: string) => log(page).getByText(words, { exact: true }).waitFor();
const style = (page: Page, selector: string, property: string, pseudo?: string) =>
  page.locator(selector).first().evaluate((element, [name, part]) => getComputedStyle(element, part).getPropertyValue(name ?? ''), [property, pseudo]);
const settingsOf = async ({ client }: Bot) => (await client.ask('getMe', {}, 'me')).settings;

/** A knight's move gives check here. */
const knightChecks = '8/p7/8/4k3/8/8/P7/4K1N1 w - - 0 1';

/** A player with these settings, at a table where they have both sides. */
async function alone(settings: Settings, setup: { variant?: string; fen?: string; time?: { baseMs: number } } = { fen: knightChecks }, seats = 2) {
  const player = await bot();
  await player.client.call('changeSettings', { settings: { ...settings, largerPieces: true } });
  const { table } = await player.client.ask('createTable', { setup: { time: {}, ...setup }, seats: Array.from({ length: seats }, () => ({ me: true })) }, 'seated');
  const page = await visit(`/table/${table}`, { as: player, script: listener, motion: true });
  // The settings come by a stream of their own.
  await page.locator('html.larger-pieces .board').waitFor();
  return { page, player };
}

/** A table at which `white` faces a friend who answers with these moves. */
async function against(white: Bot, replies: string[], time = {}): Promise<string> {
  const { client } = await bot();
  const { table } = await white.client.ask('createTable', { setup: { time }, seats: [{ me: true }, {}] }, 'seated');
  await client.call('joinTable', { table });
  client.watch(`table/${table}`, {
    update({ body }) {
      const ply = body.case === 'moved' ? (body.value.state?.ply ?? 0) : 0;
      const action = replies[(ply - 1) / 2];
      if (action) void client.call('move', { table, ply, action });
    },
  });
  return table;
}

test('a game is played by keyboard alone, and its moves are announced', async () => {
  const player = await bot();
  const page = await visit(`/table/${await against(player, ['e7e5', 'b8c6', 'g8f6'])}`, { as: player });
  const focused = () => page.evaluate(() => document.activeElement?.getAttribute('data-square') ?? '');
  const enter = async (name: string) => {
    for (let at = await focused(); at !== name; at = await focused()) {
      const [across, up] = [0, 1].map((i) => name.charCodeAt(i) - at.charCodeAt(i));
      await page.keyboard.press(across ? (across > 0 ? 'ArrowRight' : 'ArrowLeft') : Number(up) > 0 ? 'ArrowUp' : 'ArrowDown');
    }
    await page.keyboard.press('Enter');
  };
  await page.locator('.movable').first().waitFor();
  for (let tabs = 0; !(await focused()); tabs++) {
    assert(tabs < 20, 'Tab does not reach the board');
    await page.keyboard.press('Tab');
  }
  const game = [
    ['e2', 'e4', 'White: Pawn e4', 'Black: Pawn e5'],
    ['f1', 'c4', 'White: Bishop c4', 'Black: Knight c6'],
    ['d1', 'h5', 'White: Queen h5', 'Black: Knight f6'],
    ['h5', 'f7', 'White: Queen takes f7, checkmate'],
  ];
  for (const [from = '', to = '', ...words] of game) {
    await enter(from);
    await enter(to);
    for (const each of words) await announced(page, each);
  }
  assert.deepEqual(await log(page).allTextContents(), game.flatMap(([, , ...words]) => words).slice(-6), 'each is announced once');
  await sees(page, 'By checkmate.');
  await inspect(page, 'keyboard-game');
});

test('by default a move slides and is heard, with its check, and that is all', async () => {
  const { page } = await alone({});
  await tapMove(page, 'g1f3');
  await announced(page, 'White: Knight f3, check');
  const { volumes, ...rest } = await sensed(page);
  assert.deepEqual(rest, { pitches: pitches(moveSounds.indicator, checkSound), spoken: [], buzzes: [], animations: ['slide f3'] });
  assert.equal(volumes[0]?.toFixed(2), '0.64');
  assert.equal(await page.locator('.caption').count(), 0);
});

test('a move is flashed, felt, spoken and captioned, and does not slide', async () => {
  const { page } = await alone({ flashMove: true, vibrate: true, speakMoves: true, captions: true, lessMotion: true, moveSound: 'harp' });
  await tapMove(page, 'g1f3');
  await page.locator('.caption', { hasText: 'Check!' }).waitFor();
  await tapMove(page, 'e5e4');
  await announced(page, 'Black: King e4');
  const { pitches: heard, spoken, buzzes, animations } = await sensed(page);
  assert.deepEqual(heard, pitches(moveSounds.harp, moveSounds.harp), 'the caption takes the place of the sound of check');
  assert.deepEqual(spoken, [['Knight f3, check', 'en-GB'], ['King e4', 'en-GB']]);
  assert.deepEqual(buzzes, [[90, 70, 90], [40]]);
  assert.deepEqual(animations, ['flash g1', 'flash f3', 'flash e5', 'flash e4']);
});

test('the last ten seconds are heard, or else captioned while the clock pulses', async () => {
  const hurry = async (captions: boolean) => {
    const { page } = await alone({ captions }, { time: { baseMs: 11_000 } });
    for (const move of ['e2e4', 'e7e5']) await tapMove(page, move);
    await page.locator(captions ? '.caption' : '.clock.ending').waitFor();
    const [shown, pulse] = [await page.locator('.caption').allTextContents(), await style(page, '.clock.ending', 'animation-name')];
    await announced(page, 'Ten seconds left!');
    return { shown, pulse, heard: (await sensed(page)).pitches };
  };
  const moves = [moveSounds.indicator, moveSounds.indicator];
  assert.deepEqual(await Promise.all([hurry(false), hurry(true)]), [
    { shown: [], pulse: 'none', heard: pitches(...moves, lastSecondsSound) },
    { shown: ['Ten seconds left!'], pulse: 'pulse', heard: pitches(...moves) },
  ]);
});

test('four-player tables, Turbo rooms and lessons tell their moves too', async () => {
  const { page, player } = await alone({ speakMoves: true, sound: false }, { variant: 'four' }, 4);
  const from = (await page.locator('.movable[aria-label*=knight]').first().getAttribute('data-square')) ?? '';
  await square(page, from).click();
  await page.locator('.reachable').first().click();
  await log(page).waitFor();
  const { spoken, pitches: heard } = await sensed(page);
  assert.match(spoken.join(), new RegExp(`^Spades: Knight ${from} `));
  assert.deepEqual(heard, [], 'sound is off');

  await page.goto(`/school/${lessons[0]?.id}`);
  const move = lessons[0]?.steps[0]?.line[0] ?? '';
  await tapMove(page, move);
  await log(page).getByText(new RegExp(`^White: \\w+ ${move.slice(2)}`)).waitFor();

  const { room } = await operate<{ room: string }>(cluster(), 'OpenTurboEvent', { terms: { windowMs: 3000, durationMs: 600_000 } });
  await page.goto(`/room/${room}`);
  await page.locator('.turbo-room').waitFor();
  await player.client.call('joinRoom', { room });
  await log(page).getByText(/^White: (Pawn|Knight) [a-h][34]$/).waitFor();
});

test('the notation is that of the settings', async () => {
  const { page, player } = await alone({});
  await tapMove(page, 'g1f3');
  await page.locator('.score button:has(.piece)', { hasText: 'f3+' }).waitFor();
  for (const [notation, text] of Object.entries({ long: 'Ng1–f3+', san: 'Nf3+' })) {
    await player.client.call('changeSettings', { settings: { notation } });
    await page.locator('.score button:not(:has(.piece))').getByText(text, { exact: true }).waitFor();
  }
});

test('focus mode leaves the board, the clocks and the buttons', async () => {
  const { page } = await alone({ focusMode: true }, { time: { baseMs: 600_000 } });
  const seen = async (selector: string) => ((await page.locator(selector).first().boundingBox())?.width ?? 0) > 1;
  const [kept, rest] = [['.board', '.clock', '.actions'], ['.masthead', '.tabs', '.colophon', '.score', '.seat > p', '.beside > .headline']];
  for (const selector of [...kept, ...rest]) assert.equal(await seen(selector), kept.includes(selector), selector);
  await inspect(page, 'focus-mode');
  await press(page, 'Leave focus mode');
  await page.locator('.tabs').waitFor();
  for (const selector of rest) assert(await seen(selector), selector);
});

test('the settings page changes the board, and plays each sound on a tap', async () => {
  const player = await bot();
  const page = await visit('/profile/settings', { as: player, script: listener });
  const changes = async (name: string, root: string, read: () => Promise<unknown>, from: unknown, to: unknown) => {
    await page.locator('.board').waitFor();
    assert.deepEqual(await read(), from, name);
    await page.getByRole('checkbox', { name }).click();
    await page.locator(root).waitFor();
    assert.deepEqual(await read(), to, name);
  };
  await changes('Coordinates', '.board:not(:has(i))', () => page.locator('.square > i').count(), 16, 0);
  await changes('High contrast', '.high-contrast', () => style(page, '.square.dark', 'background-color'), 'rgb(228, 228, 228)', 'rgb(166, 166, 166)');
  await changes('Larger pieces', '.larger-pieces', () => style(page, '.square > .piece', 'scale'), 'none', '1.16');
  await changes('Blue and orange', '.blue-orange', () => style(page, '.square.checked', 'outline-color', '::before'), 'rgb(17, 17, 17)', 'rgb(255, 122, 0)');

  const sounds = page.getByRole('group', { name: 'Move sound' });
  assert.equal(await sounds.getByRole('radio').count(), 20);
  await sounds.getByRole('radio', { name: 'Indicator', checked: true }).click();
  await sounds.getByRole('radio', { name: 'Bell' }).click();
  assert.deepEqual((await sensed(page)).pitches, pitches(moveSounds.indicator, moveSounds.bell));
  await page.getByRole('slider', { name: 'Volume' }).fill('50');
  assert.deepEqual((await sensed(page)).volumes, [0.25]);
  while ((await settingsOf(player))?.volume !== 50);
  assert.equal((await settingsOf(player))?.moveSound, 'bell');
  await inspect(page, 'settings-all');
});

test('the twenty sounds can be heard, do not distort, and differ', async () => {
  const page = await visit('/', { firstStart: true });
  const { outputFiles } = await build({ entryPoints: ['src/sound/synth.ts'], bundle: true, write: false, globalName: 'synth' });
  const render = `async (notes) => {
    const context = new OfflineAudioContext(1, 22050 * Math.ceil(Math.max(...notes.map(({ at = 0, ms }) => at + ms)) / 1000), 22050);
    synth.synthesize(notes, context.destination);
    return (await context.startRendering()).getChannelData(0);
  }`;
  const measure = `(waves) => {
    const dot = (a, b) => a.reduce((sum, x, i) => sum + x * (b[i] ?? 0), 0);
    const likeness = waves.flatMap((a, i) => waves.slice(0, i).map((b) => Math.abs(dot(b, a)) / Math.sqrt(dot(a, a) * dot(b, b))));
    return { peaks: waves.map((wave) => wave.reduce((peak, x) => Math.max(peak, Math.abs(x)), 0)), likeness: Math.max(...likeness) };
  }`;
  const all = JSON.stringify([...Object.values(moveSounds), tune]);
  const { peaks, likeness } = await page.evaluate<{ peaks: number[]; likeness: number }>(`${outputFiles[0]?.text}; Promise.all(${all}.map(${render})).then(${measure})`);
  assert.equal(peaks.length, 21);
  assert(peaks.every((peak) => peak > 0.1 && peak <= 1), `peaks of ${peaks.join(' ')}`);
  assert(likeness < 0.5, `two sounds correlate by ${likeness}`);
});

test('the intro waits for a touch to play its music, and is not in the way', async () => {
  const player = await bot();
  // Playwright's own scripts count as touches, so the page is told what a visitor's would be.
  const untouched = `let touched = false; addEventListener('pointerdown', () => (touched = true), true);
    Object.defineProperty(UserActivation.prototype, 'hasBeenActive', { get: () => touched });`;
  // On the front page its five seconds never end, so that a slow machine has time.
  const unhurried = `const later = setTimeout; window.setTimeout = (work, ms) => (ms === 5000 && location.pathname === '/' ? 0 : later(work, ms));`;
  const page = await visit('/watch', { as: player, intro: true, script: listener + untouched + unhurried, motion: true });
  const intro = page.getByRole('dialog', { name: 'Intro' });
  await sees(page, 'The Press Box');
  assert.equal(await intro.count(), 0, 'a link goes straight to its screen');

  await page.goto('/');
  await intro.getByRole('button', { name: 'Play with music' }).waitFor();
  assert.deepEqual((await sensed(page)).pitches, []);
  await press(page, 'Play with music');
  await page.waitForFunction('window.sensed.pitches.length > 0');
  await intro.getByRole('checkbox', { name: 'Music', checked: true }).click();
  await inspect(page, 'intro');
  await press(page, 'Skip the intro');
  await intro.waitFor({ state: 'detached' });
  assert.deepEqual((await sensed(page)).pitches, pitches(tune));
  while ((await settingsOf(player))?.introMusic);

  await page.reload();
  await sees(page, 'Quick pairing');
  assert.equal(await intro.count(), 0, 'once a day is enough');

  await page.goto('/profile/settings');
  await press(page, 'Play the intro');
  await intro.waitFor();
  await intro.waitFor({ state: 'detached' });
  assert.deepEqual((await sensed(page)).pitches, [], 'its music is off');
});
