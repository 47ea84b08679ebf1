// A way to every screen, for the tests that look at them all.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { chapters } from '../../src/screens/guide/chapters';
import { lessons } from '../../src/screens/school/lessons';
import type { Cluster } from '../cluster';
import type { Bot } from './harness';
import { operate } from './operator';

/** Every address that needs no id, so that a new screen is looked at without being listed. */
const plainAddresses = [...new Set(readFileSync('src/shell/routes.ts', 'utf8').match(/(?<=path: ')[^:']+(?=')/g))];

/**
 * Every screen's address by name, having made something to show on those that need an id.
 * The room has begun, and takes a tab there once, so a tour starts from it.
 */
export async function screens(cluster: Cluster, { client }: Bot): Promise<Record<string, string>> {
  const table = async (variant: string, seats: object[], time = {}) => (await client.ask('createTable', { setup: { variant, time }, seats }, 'seated')).table;
  const me = { me: true };
  const finished = await table('standard', [me, me]);
  for (const [ply, action] of ['f2f3', 'e7e5', 'g2g4', 'd8h4'].entries()) await client.call('move', { table: finished, ply, action, seat: ply % 2 });
  const { room } = await operate<{ room: string }>(cluster, 'OpenTurboEvent', { terms: { windowMs: 15_000, durationMs: 1_800_000 } });
  await client.call('joinRoom', { room });
  const terms = { format: 'TOURNAMENT_FORMAT_SWISS', rounds: 5, setup: { time: { baseMs: 300_000 } } };
  const { tournament } = await operate<{ tournament: { id: string } }>(cluster, 'OpenTournament', { terms, startsInMs: 3_600_000 });
  const puzzle = await client.ask('nextPuzzle', {}, 'puzzle');
  const games = ['standard', 'four', 'wild', 'duel-chaos'].map((variant) => [`new-${variant}`, `/play/games/${variant}`] as const);
  return {
    // It goes first, since its move has a minute.
    'table-chaos': `/table/${await table('duel-chaos', [me, me], { moveMs: 60_000 })}`,
    ...Object.fromEntries(plainAddresses.map((path) => [path.slice(1).replaceAll('/', '-') || 'front', path])),
    ...Object.fromEntries(games),
    ...Object.fromEntries(chapters.map(({ id }) => [`guide-${id}`, `/guide/${id}`])),
    ...Object.fromEntries(lessons.map(({ id }) => [`lesson-${id}`, `/school/${id}`])),
    puzzle: `/puzzles/${puzzle.id}`,
    'table-waiting': `/table/${await table('standard', [me, {}])}`,
    'table-code': `/table/${(await client.ask('createTable', { setup: { variant: 'four-pairs' }, code: true }, 'seated')).table}`,
    'table-chess': `/table/${await table('standard', [me, { computer: { level: 1 } }], { baseMs: 600_000 })}`,
    'table-four': `/table/${await table('four', [me, me, me, me])}`,
    'table-over': `/table/${finished}`,
    'saved-game': `/profile/games/${finished}`,
    'review-game': `/review/${finished}`,
    clipping: `/clipping/${finished}`,
    room: `/room/${room}`,
    tournament: `/tournament/${tournament.id}`,
  };
}

/** Goes to an address without loading the page, and waits until the screen has stopped saying `loading`. */
export async function open(page: Page, path: string, loading: string): Promise<void> {
  await page.evaluate(async (to) => {
    history.pushState(null, '', to);
    dispatchEvent(new PopStateEvent('popstate'));
    await new Promise(requestAnimationFrame);
  }, path);
  await page.waitForFunction((words) => document.querySelector('main h1') && !document.querySelector('main')?.innerText.includes(words), loading);
  if (/^\/(school|puzzles)\/./.test(path)) await page.locator('main .board .piece').first().waitFor();
  assert.equal(new URL(page.url()).pathname, path, 'the player was taken elsewhere');
}
