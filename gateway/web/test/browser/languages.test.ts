// LANGUAGES names those to lay out on a phone. German has the longest words, and Chinese no spaces.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import { languages, type Language } from '../../src/language/languages';
import { chapters } from '../../src/screens/guide/chapters';
import { lessons } from '../../src/screens/school/lessons';
import type { common } from '../../src/text/common';
import type { settings } from '../../src/text/settings';
import { translations } from '../../words';
import { clipped } from './clipping';
import { phone, site, type Bot } from './harness';
import { operate } from './operator';

const { visit, bot, cluster } = site(['--first-move-time', '5m']);

const laidOut = process.env.LANGUAGES?.split(',') ?? translations().filter((language) => ['de', 'zh'].includes(language));

const area = async <T>(language: string, name: string) => ((await import(`../../src/text/${language === 'en' ? '.' : language}/${name}.ts`)) as Record<string, T>)[name] as T;

/** Every address that needs no id, so that a new screen is looked at without being listed. */
const plainAddresses = [...new Set(readFileSync('src/shell/routes.ts', 'utf8').match(/(?<=path: ')[^:']+(?=')/g))];

/** Something to show on the screens that do need one. */
async function scenes({ client }: Bot): Promise<Record<string, string>> {
  const table = async (variant: string, seats: object[], time = {}) => (await client.ask('createTable', { setup: { variant, time }, seats }, 'seated')).table;
  const me = { me: true };
  const finished = await table('standard', [me, me]);
  for (const [ply, action] of ['f2f3', 'e7e5', 'g2g4', 'd8h4'].entries()) await client.call('move', { table: finished, ply, action, seat: ply % 2 });
  const { room } = await operate<{ room: string }>(cluster(), 'OpenTurboEvent', { terms: { windowMs: 15_000, durationMs: 1_800_000 } });
  await client.call('joinRoom', { room });
  const terms = { format: 'TOURNAMENT_FORMAT_SWISS', rounds: 5, setup: { time: { baseMs: 300_000 } } };
  const { tournament } = await operate<{ tournament: { id: string } }>(cluster(), 'OpenTournament', { terms, startsInMs: 3_600_000 });
  const puzzle = await client.ask('nextPuzzle', {}, 'puzzle');
  const games = ['standard', 'four', 'wild', 'duel-chaos'].map((variant) => [`new-${variant}`, `/play/games/${variant}`] as const);
  return {
    ...Object.fromEntries(games),
    ...Object.fromEntries(chapters.map(({ id }) => [`guide-${id}`, `/guide/${id}`])),
    ...Object.fromEntries(lessons.map(({ id }) => [`lesson-${id}`, `/school/${id}`])),
    puzzle: `/puzzles/${puzzle.id}`,
    'table-waiting': `/table/${await table('standard', [me, {}])}`,
    'table-chess': `/table/${await table('standard', [me, { computer: { level: 1 } }], { baseMs: 600_000 })}`,
    'table-four': `/table/${await table('four', [me, me, me, me])}`,
    'table-chaos': `/table/${await table('duel-chaos', [me, me], { moveMs: 60_000 })}`,
    'table-over': `/table/${finished}`,
    'review-game': `/review/${finished}`,
    clipping: `/clipping/${finished}`,
    room: `/room/${room}`,
    tournament: `/tournament/${tournament.id}`,
  };
}

async function look(page: Page, name: string): Promise<string[]> {
  await page.evaluate(() => document.fonts.ready);
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
  return (await clipped(page)).map((fault) => `${name}: ${fault}`);
}

for (const language of laidOut) {
  test(`nothing is clipped on a phone in ${language}`, async () => {
    const { loading } = await area<typeof common>(language, 'common');
    const player = await bot(`Ada-${language}`);
    const addresses = { ...Object.fromEntries(plainAddresses.map((path) => [path.slice(1).replaceAll('/', '-') || 'front', path])), ...(await scenes(player)) };

    const newcomer = await visit('/', { viewport: phone, locale: language, firstStart: true });
    await newcomer.locator(`html[lang=${language}] h1`).waitFor();
    const faults = await look(newcomer, `${language}-age`);

    const page = await visit('/profile/settings', { as: player, viewport: phone, locale: language });
    await page.locator('.slider ~ .button').click();
    faults.push(...(await look(page, `${language}-intro`)));
    for (const [name, path] of Object.entries(addresses)) {
      await page.evaluate(async (to) => {
        history.pushState(null, '', to);
        dispatchEvent(new PopStateEvent('popstate'));
        await new Promise(requestAnimationFrame);
      }, path);
      await page.waitForFunction((words) => document.querySelector('main h1') && !document.querySelector('main')?.innerText.includes(words), loading);
      if (/^(lesson-|puzzle$)/.test(name)) await page.locator('main .board .piece').first().waitFor();
      faults.push(...(await look(page, `${language}-${name}`)));
    }
    assert.deepEqual(faults, []);
  });
}

test('text that is cut off, or runs out of its box or off the screen, is found', async () => {
  const page = await visit('/profile/blocked', { viewport: phone, firstStart: true });
  await page.locator('h1').waitFor();
  assert.deepEqual(await clipped(page), []);
  const plants = { Cut: 'width: 8px; overflow: hidden', Spilt: 'width: 8px', Squashed: 'height: 4px; border: 1px solid', Gone: 'position: fixed; left: 350px' };
  await page.evaluate((styles) => {
    for (const [words, style] of Object.entries(styles)) document.body.appendChild(Object.assign(document.createElement('p'), { textContent: words })).style.cssText = style;
  }, plants);
  assert.deepEqual(await clipped(page), Object.keys(plants).map((words) => `“${words}” in <p class="">`));
});

test('a language is fetched only once it is chosen, and follows the player to another device', async () => {
  const player = await bot();
  const page = await visit('/profile/settings', { as: player });
  const isIn = async (where: Page, language: string) => {
    const { title } = await area<typeof settings>(language, 'settings');
    await where.locator(`html[lang=${language}]`).getByRole('heading', { level: 1, name: title }).waitFor();
    const fetched = await where.evaluate(() => performance.getEntriesByType('resource').flatMap(({ name }) => /\/(\w+)-first-/.exec(name)?.[1] ?? []));
    assert.deepEqual(fetched, language === 'en' ? [] : [language]);
  };
  await isIn(page, 'en');
  for (const language of translations()) {
    await page.getByRole('radio', { name: languages[language as Language] }).click();
    await isIn(page, language);
  }
  await isIn(await visit('/profile/settings', { as: player }), translations().at(-1) ?? 'en');
});
