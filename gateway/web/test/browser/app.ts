// The installed app: a browser that lets the service worker run, and one node that a test may stop, or start as another release.
import assert from 'node:assert/strict';
import { spawn, type ChildProcess } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { TestContext } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Page } from 'playwright-core';
import { binary } from '../cluster';
import { chromiumFlags, desktop, findChromium, press } from './harness';

const patienceMs = 45_000;

export const stockfish = resolve('../../bin/web-stockfish');
/** The headless shell has no part that installs apps, and so finds nothing wrong with any. */
export const wholeChromium = ['/usr/bin/chromium', '/usr/bin/chromium-browser', '/usr/bin/google-chrome'].find(existsSync);

const needs = (found: unknown, why: string) => ({ skip: !found && process.env.CI !== 'true' && why });
export const needsStockfish = needs(existsSync(stockfish), 'run `make stockfish`');
export const needsWholeChromium = needs(wholeChromium, 'install Chromium itself, beside its headless shell');

interface Options {
  executablePath?: string;
  /** The browser's own settings, which only the whole of Chromium reads. */
  preferences?: object;
  /** More flags of `rookery serve`. */
  flags?: Record<string, string>;
}

/** The first of three ports for a node. The UDP port of that number keeps other tests away while the node is down. */
async function claimPorts(t: TestContext): Promise<number> {
  // Below the ports that the system hands out, and above those of the clusters.
  const port = 31_200 + 3 * randomInt(500);
  const lock = createSocket('udp4').bind(port, '127.0.0.1');
  lock.unref();
  t.after(() => lock.close());
  return once(lock, 'listening').then(
    () => port,
    () => claimPorts(t),
  );
}

export async function openApp(t: TestContext, served: string, { executablePath = findChromium(), preferences = {}, flags: more }: Options = {}) {
  const folder = await mkdtemp(join(tmpdir(), 'rookery-app-'));
  const port = await claimPorts(t);
  const origin = `http://127.0.0.1:${port}`;
  let node: ChildProcess | undefined;

  async function stopNode(): Promise<void> {
    if (node?.exitCode === null && node.kill('SIGKILL')) await once(node, 'close');
    node = undefined;
  }

  /** What it serves as Stockfish is part of its release. */
  async function startNode(webStockfish: string): Promise<void> {
    await stopNode();
    const [listen = '', cluster = '', admin = ''] = [0, 1, 2].map((i) => `127.0.0.1:${port + i}`);
    const flags = { data: join(folder, 'node'), listen, cluster, admin, shards: '1', stockfish: 'none', 'web-stockfish': webStockfish, ...more };
    const started = (node = spawn(binary, ['serve', ...Object.entries(flags).map(([name, value]) => `--${name}=${value}`)]));
    process.once('exit', () => started.kill('SIGKILL'));
    let log = '';
    started.stderr.on('data', (chunk: Buffer) => (log += chunk.toString()));
    while (!(await fetch(`${origin}/readyz`).then(({ ok }) => ok, () => false))) {
      assert.equal(started.exitCode, null, log);
      await sleep(50);
    }
  }

  // The profile is on disk, since a private window cannot install anything.
  await mkdir(join(folder, 'profile/Default'), { recursive: true });
  await writeFile(join(folder, 'profile/Default/Preferences'), JSON.stringify(preferences));
  const options = { executablePath, args: chromiumFlags, baseURL: origin, viewport: desktop, locale: 'en-GB', reducedMotion: 'reduce' } as const;
  const context = await chromium.launchPersistentContext(join(folder, 'profile'), options);
  const faults: string[] = [];
  t.after(async () => {
    if (process.env.SCREENSHOTS) await context.pages().at(-1)?.screenshot({ path: join(process.env.SCREENSHOTS, `end-${t.name.replace(/\W+/g, '-').slice(0, 30)}.png`) });
    await Promise.all([context.close(), stopNode()]);
    await rm(folder, { recursive: true, force: true });
    assert.deepEqual(faults, []);
  });
  context.setDefaultTimeout(patienceMs);
  context.on('weberror', (error) => faults.push(error.error().stack ?? ''));
  context.on('console', (message) => message.type() === 'error' && !/net::ERR_|^WebSocket connection/.test(message.text()) && faults.push(message.text()));
  await context.addInitScript(`try { Object.assign(localStorage, { 'rookery.age-checked': 'yes', 'rookery.intro-due': '9999-01-01' }) } catch {}`);
  await startNode(served);

  async function open(path: string): Promise<Page> {
    const page = await context.newPage();
    await page.goto(path);
    return page;
  }

  /** The one visit, which lasts until Settings says that all is kept. */
  async function install(): Promise<Page> {
    const page = await open('/profile/settings');
    await page.getByRole('row', { name: 'Games, puzzles, school and review Ready' }).waitFor();
    return page;
  }

  return { context, origin, open, install, startNode, stopNode };
}

/** Goes to a screen as a link does, without loading the page again. */
export const turnTo = (page: Page, path: string) => page.evaluate((to) => (history.pushState(null, '', to), dispatchEvent(new PopStateEvent('popstate'))), path);

export async function eventually(holds: () => Promise<unknown>): Promise<void> {
  for (const deadline = Date.now() + patienceMs; !(await holds()); await sleep(100)) assert(Date.now() < deadline, `${holds.toString()} never held`);
}

export const plies = (page: Page, count: number) => page.locator('.score button').nth(count - 1).waitFor({ state: 'attached' });

export async function resign(page: Page): Promise<void> {
  await press(page, 'Resign');
  await page.getByRole('dialog').getByRole('button', { name: 'Resign', exact: true }).click();
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
}

/** Moves the clock of the device's worker on, which spares a test the wait for a game's time to run out. */
export async function skipTime(page: Page, ms: number): Promise<void> {
  const worker = page.workers().find((each) => each.url().includes('device-worker'));
  assert(worker, 'the device is not running');
  await worker.evaluate(`{ const now = performance.now.bind(performance); performance.now = () => now() + ${ms}; } 0`);
}
