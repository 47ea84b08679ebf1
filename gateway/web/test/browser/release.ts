// What `make dist-check` asks of a released program.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { choose, press, sees, site, tapMove } from './harness';

const { visit } = site();

test('an archive, and only that, offers play on the device with Stockfish', async () => {
  const page = await visit('/');
  for (const part of ['data-device', 'data-stockfish']) {
    assert.equal(Boolean(await page.locator('meta[name=release]').getAttribute(part)), process.env.RELEASE_FROM === 'archive', part);
  }
});

test('two people on two nodes play a game to mate', async () => {
  const white = await visit('/play/friend');
  await choose(white, 'White');
  await press(white, 'Get the link');
  const link = new URL(await white.getByLabel('Link to this table').inputValue());
  const black = await visit(link.pathname, { node: 1 });
  await press(black, 'Join the game');
  await tapMove(white, 'f2f3');
  await tapMove(black, 'e7e5');
  await tapMove(white, 'g2g4');
  await tapMove(black, 'd8h4');
  await Promise.all([sees(white, /checkmate/i), sees(black, /checkmate/i)]);
});
