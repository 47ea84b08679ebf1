// What every file of browser tests shares: a cluster, a Chromium, and people to visit.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { after, afterEach, before } from 'node:test';
import axe from 'axe-core';
import { chromium, type Browser, type Page } from 'playwright-core';
import { WebSocket } from 'ws';
import { Client } from '@rookery/client';
import { startCluster, type Cluster } from '../cluster';

export const phone = { width: 360, height: 740 };
export const desktop = { width: 1280, height: 800 };
export const chromiumFlags = ['--disable-gpu', '--disable-quic', '--no-first-run', '--disable-background-networking', '--disable-component-update', '--disable-sync'];
const patienceMs = 30_000;

const shotFile = (name: string) => join(process.env.SCREENSHOTS ?? '', `${name}.png`);

export function findChromium(): string {
  // The headless shell is the same engine, without a browser's own pages to draw for each window.
  const names = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
  const onPath = names.flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  assert(found, 'Chromium is not on the PATH: install it, or set CHROMIUM');
  return found;
}

/** A player who speaks the protocol directly: to set a scene, or to be the other side. */
export interface Bot {
  client: Client;
  player: string;
  token: string;
}

export interface Visit {
  /** Be this player. A new guest, if left out. */
  as?: Bot;
  /** Which node serves the page. */
  node?: number;
  /** Where the page is, if it is not the players'. */
  origin?: string;
  /** Admit failed HTTP calls, which a browser logs as errors. */
  refusals?: boolean;
  viewport?: typeof phone;
  /** It has a touch screen, as `phone` does. */
  touch?: boolean;
  /** Start at the age check. */
  firstStart?: boolean;
  /** Let the intro play on the front page. */
  intro?: boolean;
  /** The browser's own language. */
  locale?: string;
  /** Do not ask for reduced motion. */
  motion?: boolean;
  /** A script to run before the page's own. */
  script?: string;
}

/**
 * Call once, at the top of a file, with any flags of `rookery serve`. A test fails if one of its pages
 * throws, breaks the Content-Security-Policy or fetches from outside the cluster.
 */
export function site(flags: string[] = []) {
  let cluster: Cluster;
  let browser: Browser;
  const clients: Client[] = [];
  const faults: string[] = [];

  before(async () => {
    browser = await chromium.launch({ executablePath: findChromium(), args: chromiumFlags });
    cluster = await startCluster(flags);
  });
  afterEach(async ({ name }) => {
    const pages = process.env.SCREENSHOTS ? browser.contexts().flatMap((context) => context.pages()) : [];
    for (const [i, page] of pages.entries()) await page.screenshot({ path: shotFile(`end-${name.replace(/\W+/g, '-').slice(0, 30)}-${i}`) });
    for (const client of clients.splice(0)) client.close();
    await Promise.all(browser.contexts().map((context) => context.close()));
    assert.deepEqual(faults.splice(0), []);
  });
  after(() => Promise.all([browser?.close(), cluster?.stop()]));

  /** Opens an address in a fresh browser. */
  async function visit(path: string, { as, node = 0, origin = cluster.nodes[node]?.page ?? '', refusals, viewport = desktop, touch = viewport === phone, firstStart, intro, locale = 'en-GB', motion, script }: Visit = {}): Promise<Page> {
    const localStorage = [
      { name: 'rookery.age-checked', value: 'yes' },
      { name: 'rookery.intro-due', value: intro ? '' : '9999-01-01' },
      { name: 'rookery.token', value: as?.token ?? '' },
    ];
    const storageState = { cookies: [], origins: firstStart ? [] : [{ origin, localStorage }] };
    // With no service worker nothing is played on the device. `app.ts` has a browser that allows one.
    const context = await browser.newContext({ baseURL: origin, serviceWorkers: 'block', viewport, storageState, hasTouch: touch, locale, reducedMotion: motion ? 'no-preference' : 'reduce' });
    if (script) await context.addInitScript(script);
    context.setDefaultTimeout(patienceMs);
    const page = await context.newPage();
    page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
    page.on('request', (request) => /^(blob:)?http/.test(request.url()) && !request.url().includes(origin) && faults.push(`fetched ${request.url()}`));
    page.on('console', (message) => {
      if (refusals && /responded with a status of (400|401|404|503)/.test(message.text())) return;
      // A node that a test has killed refuses connections.
      if (message.type() === 'error' && !/net::ERR_|^WebSocket connection/.test(message.text())) faults.push(message.text());
    });
    await page.goto(path);
    return page;
  }

  /** A guest, or with a nickname an account. */
  async function bot(nickname?: string): Promise<Bot> {
    const made = await new Promise<Bot>((resolve) => {
      const client: Client = new Client({
        urls: cluster.nodes.map((node) => node.socket),
        dial: (url, protocol) => new WebSocket(url, protocol),
        onWelcome: ({ player, token }) => resolve({ client, player, token }),
      });
      clients.push(client);
    });
    if (nickname) await made.client.call('signUp', { nickname });
    return made;
  }

  return { visit, bot, cluster: () => cluster };
}

export const square = (page: Page, name: string) => page.locator(`[role=grid] [data-square="${name}"]`);
export const press = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true }).click();
export const follow = (page: Page, name: string | RegExp) => page.getByRole('link', { name }).first().click();
export const choose = (page: Page, name: string | RegExp) => page.getByRole('radio', { name }).first().check();
export const sees = (page: Page, text: string | RegExp) => page.getByText(text).filter({ visible: true }).first().waitFor();

/** Enters a move such as `e2e4` by two taps, once its piece can be moved. */
export async function tapMove(page: Page, move: string): Promise<void> {
  const [from = '', to = ''] = move.match(/[a-p]\d+/g) ?? [];
  await square(page, from).and(page.locator('.movable')).click();
  await square(page, to).and(page.locator('.reachable')).click();
}

/**
 * Fails if axe-core finds anything serious, or if the page is wider than a phone.
 * With SCREENSHOTS naming a folder, it also saves the page there at both sizes.
 */
export async function inspect(page: Page, name: string): Promise<void> {
  const original = page.viewportSize() ?? desktop;
  for (const [size, viewport] of Object.entries({ phone, desktop })) {
    await page.setViewportSize(viewport);
    if (process.env.SCREENSHOTS) await page.screenshot({ path: shotFile(`${name}-${size}`), fullPage: true });
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert(width <= viewport.width, `${name} is ${width} pixels wide on a ${size}`);
  }
  await page.setViewportSize(original);
  if (await page.evaluate('!window.axe')) await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(`axe.run({ resultTypes: ['violations'], preload: false })`);
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  assert.deepEqual(serious.map(({ id, nodes }) => `${name}: ${id} at ${nodes[0]?.html}`), []);
}
