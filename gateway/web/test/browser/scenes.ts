// Scenes that a test sets through the protocol, and ways to ask the server what became of them.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Table } from '@protocol/table';
import type { Page } from 'playwright-core';
import { tableAfter } from '@rookery/client';
import type { Bot } from './harness';

export const longClock = { time: { baseMs: 1_500_000 } };

/** Waits for something to be found. */
export async function until<T>(what: string, find: () => T | Promise<T>): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + 30_000; ; await sleep(25)) {
    const found = await find();
    if (found) return found;
    assert(Date.now() < deadline, `never saw ${what}`);
  }
}

/** Goes to another screen as a link would, without loading the page. */
export const walk = (page: Page, address: string) =>
  page.evaluate(`history.pushState(null, '', ${JSON.stringify(address)}); dispatchEvent(new PopStateEvent('popstate'))`);

export const addressOf = (page: Page): string => new URL(page.url()).pathname;

export const stateOf = ({ client }: Bot) => client.ask('getMe', {}, 'me');

/** A player's game, once they have one that is not among those known. */
export async function newGameOf(player: Bot, ...known: string[]): Promise<string> {
  return (await until('a new game', async () => (await stateOf(player)).running.find(({ table }) => !known.includes(table)))).table;
}

export type Scene = Awaited<ReturnType<typeof observe>>;

/** Follows a table through one player's connection, to see whether another is there, and to move for either. */
export async function observe(observer: Bot, id: string, person: Bot) {
  let table: Table | undefined;
  let departures = 0;
  const seatOf = () => table?.seats.find(({ player }) => player === person.player);
  const present = () => seatOf()?.away === false;
  observer.client.watch(`table/${id}`, {
    update(update) {
      const was = present();
      table = tableAfter(table, update);
      if (was && !present()) departures++;
    },
  });
  await until('the table', () => table);
  const onTurn = () => (table?.seats[table.state?.position?.turn ?? 0]?.player === person.player ? person : observer);
  const move = async () => {
    const { ply = 0, position } = table?.state ?? {};
    // Pawns' moves, from the edge, end no game.
    await onTurn().client.call('move', { table: id, ply, action: position?.legal.toSorted().find((action) => action[0] === action[2]) ?? position?.legal[0] });
    await until('the move', () => (table?.state?.ply ?? 0) > ply);
  };
  return {
    id,
    address: `/table/${id}`,
    present,
    onTurn,
    move,
    /** How often the person has gone away, or lost their seat. */
    departures: () => departures,
    /** Plays on until both sides have moved, and the person is to move. */
    async toPersonsTurn() {
      while ((table?.state?.ply ?? 0) < 2 || onTurn() !== person) await move();
    },
  };
}

/** Starts a game by link, in which the person has made a move and is to make another. */
export async function startGame(person: Bot, opponent: Bot, setup: object = longClock): Promise<Scene> {
  const { table } = await person.client.ask('createTable', { setup }, 'seated');
  await opponent.client.call('joinTable', { table });
  const scene = await observe(opponent, table, person);
  await scene.toPersonsTurn();
  return scene;
}
