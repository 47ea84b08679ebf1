import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import type { Locator } from 'playwright-core';
import { inspect, phone, press, sees, site } from './harness';

const name = 'The <b>"Knights"</b> & Queens';
const folder = mkdtempSync(join(tmpdir(), 'rookery-site-'));
after(() => rmSync(folder, { recursive: true }));
writeFileSync(join(folder, 'barred.txt'), '\ufeffblunder\r\n');
const { visit } = site([
  ...['--site-name', name, '--barred-words', join(folder, 'barred.txt'), '--support', 'help@example.com'],
  ...['--terms-url', 'https://example.com/terms?a=1&b=2', '--safety-url', 'https://example.com/safety'],
]);

const linksIn = (place: Locator) => place.locator('a[target=_blank]').evaluateAll((links) => links.map((link) => link.getAttribute('href')));

test('the site has its operator’s name, pages and rules for nicknames', async () => {
  const page = await visit('/profile/recover', { viewport: phone });
  await sees(page, 'Lost your code?');
  assert.deepEqual(await linksIn(page.getByRole('main')), ['mailto:help@example.com']);
  assert.deepEqual(await linksIn(page.getByRole('contentinfo')), ['https://example.com/terms?a=1&b=2', 'https://example.com/safety', 'mailto:help@example.com', '/licences.txt']);
  assert.equal(await page.locator('.nameplate').textContent(), name);
  await page.waitForFunction((title) => document.title === title, `Recover your account · ${name}`);
  assert.equal(((await (await page.request.get('/manifest.webmanifest')).json()) as { name: string }).name, name);

  for (const [nickname, outcome] of Object.entries({ Moderator: 'not allowed here', xxBlund3r: 'not allowed here', Rookery: 'Your recovery code' })) {
    await page.goto('/profile/sign-up');
    await page.getByRole('textbox', { name: 'Nickname' }).fill(nickname);
    assert.deepEqual(await linksIn(page.getByRole('main')), ['https://example.com/terms?a=1&b=2']);
    await page.getByLabel('I will play fair').check();
    if (nickname === 'Moderator') await inspect(page, 'site');
    await press(page, 'Sign up');
    await sees(page, outcome);
  }
});
