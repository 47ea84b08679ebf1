// What the failure of their node costs the players of the browser's client, on a real cluster.
import assert from 'node:assert/strict';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { after, before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import type { TableState } from '@protocol/table';
import { Client } from '@rookery/client';
import { WebSocket } from 'ws';
import { startCluster, type Cluster, type Node } from '../cluster';
import { longClock, until } from './scenes';

const slackMs = 100;
const thinkingMs = 500;
/** Of each kind. It is enough that some are on the failed node, and some are not. */
const games = 3;

let cluster: Cluster;
const clients: Client[] = [];
before(async () => (cluster = await startCluster()));
after(() => {
  for (const client of clients) client.close();
  return cluster.stop();
});

function guest({ socket }: Node): Client {
  const client = new Client({ urls: [socket], dial: (url, protocol) => new WebSocket(url, protocol) });
  clients.push(client);
  return client;
}

/** Starts a game with 1. e4. */
async function startGame(white: Client, black: Client) {
  const { table } = await white.ask('createTable', { setup: longClock, seats: [{ me: true }, {}] }, 'seated');
  let state: TableState | undefined;
  let shownAt = 0;
  white.watch(`table/${table}`, {
    update({ body }) {
      if (body.case !== 'table' && body.case !== 'moved') return;
      if (body.value.state?.ply !== state?.ply) shownAt = performance.now();
      state = body.value.state;
    },
  });
  const whiteSees = (ply: number) => until(`ply ${ply}`, () => state?.ply === ply);
  await black.call('joinTable', { table });
  await white.call('move', { table, action: 'e2e4' });
  return {
    async reply() {
      await black.call('move', { table, ply: 1, action: 'e7e5' });
      await whiteSees(2);
    },
    /** White thinks and moves. Returns how much more than that the clock has lost. */
    async overcharge() {
      await sleep(thinkingMs);
      const thought = performance.now() - shownAt;
      await white.call('move', { table, ply: 2, action: 'g1f3' });
      await whiteSees(3);
      return Math.round(longClock.time.baseMs - (state?.clock?.leftMs[0] ?? 0) - thought);
    },
  };
}

for (const [fault, signal] of [['falls silent', 'SIGSTOP'], ['is killed', 'SIGKILL']] as const) {
  test(`a move costs only its thinking time when the player’s node ${fault}`, async (t) => {
    const [failing, sound] = signal === 'SIGSTOP' ? cluster.nodes : cluster.nodes.slice(1);
    assert(failing && sound);
    const [white, black] = [guest(failing), guest(sound)];
    const start = () => Promise.all(Array.from({ length: games }, () => startGame(white, black)));
    // In some games White has the position before the failure. In the others Black moves during it.
    const [early, late] = await Promise.all([start(), start()]);
    await Promise.all(early.map((game) => game.reply()));
    assert.equal(white.url, failing.socket);

    const delay = monitorEventLoopDelay({ resolution: 1 });
    delay.enable();
    process.kill(failing.pid, signal);
    if (signal === 'SIGSTOP') t.after(() => process.kill(failing.pid, 'SIGCONT'));
    const excess = await Promise.all([...early.map((game) => game.overcharge()), ...late.map((game) => game.reply().then(() => game.overcharge()))]);
    delay.disable();

    // As in the load test's checker, this process may itself be late at either end of a turn.
    const ownLagMs = Math.round(delay.max / 1e6);
    const figures = `charged beyond the thinking time: ${excess.join(', ')} ms, with an own lag of ${ownLagMs} ms`;
    t.diagnostic(figures);
    assert(Math.max(...excess) <= slackMs + 2 * ownLagMs, figures);
  });
}
