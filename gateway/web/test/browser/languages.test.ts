// LANGUAGES names those to lay out on a phone, if not all.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import { languages, type Language } from '../../src/language/languages';
import type { common } from '../../src/text/common';
import type { settings } from '../../src/text/settings';
import { translations } from '../../words';
import { clipped } from './clipping';
import { phone, site } from './harness';
import { open, screens } from './tour';

const { visit, bot, cluster } = site(['--first-move-time', '5m', '--default-tier', 'max']);

const laidOut = process.env.LANGUAGES?.split(',') ?? translations();

const narrowest = { width: 340, height: 640 };

const area = async <T>(language: string, name: string) => ((await import(`../../src/text/${language === 'en' ? '.' : language}/${name}.ts`)) as Record<string, T>)[name] as T;

async function look(page: Page, name: string): Promise<string[]> {
  await page.evaluate(() => document.fonts.ready);
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
  return (await clipped(page)).map((fault) => `${name}: ${fault}`);
}

for (const language of laidOut) {
  test(`nothing is clipped on a phone in ${language}`, async () => {
    const { loading } = await area<typeof common>(language, 'common');
    const player = await bot(`Ada-${language}`);
    const addresses = await screens(cluster(), player);

    const newcomer = await visit('/', { viewport: narrowest, locale: language, firstStart: true });
    await newcomer.locator(`html[lang=${language}] h1`).waitFor();
    const faults = await look(newcomer, `${language}-age`);

    const page = await visit('/', { as: player, viewport: narrowest, locale: language });
    await page.waitForURL(/room/);
    await open(page, '/profile/settings', loading);
    await page.locator('.slider ~ .button').click();
    faults.push(...(await look(page, `${language}-intro`)));
    for (const [name, path] of Object.entries(addresses)) {
      await open(page, path, loading);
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
