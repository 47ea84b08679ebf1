import type { Client } from './client.js';
import { follow } from './follow.js';
import type { Seeker } from './gen/rookery/v1/pairing_pb.js';
import type { Me } from './gen/rookery/v1/player_pb.js';
import type { Setup } from './gen/rookery/v1/table_pb.js';
import { MoveError, play, type MoveFunction } from './play.js';

export interface Bot {
  /** Chooses each move. If it throws, or its move is illegal, the bot resigns that game. */
  move: MoveFunction;
  /** Which challenges and rematches to take. The default is all. */
  accept?(setup: Setup): boolean;
  /** The number of games at which it declines more. The default is 8. A socket may watch 32 streams, of which the bot itself needs two. */
  maxGames?: number;
  /** It is told of each game. The default is the console. */
  log?: Pick<Console, 'info' | 'error'>;
}

/** How long an accepted game keeps its place, until the account lists it. */
const startMs = 10_000;

/**
 * Answers challenges and plays all of a bot account's games, those that began before it did too.
 * It goes on until the client closes, and then rejects with the reason.
 */
export async function runBot(client: Client, bot: Bot): Promise<never> {
  const { maxGames = 8, log = console } = bot;
  /** The tables that the account lists, with false once their games are over. */
  const playing = new Map<string, boolean>();
  /** When each game was accepted that it does not list yet. */
  const starting = new Map<string, number>();
  const failed = new AbortController();
  // A challenge that was just withdrawn is no reason to stop.
  const report = (error: unknown) => failed.signal.aborted || log.error(String(error));

  /** A rematch's table has no id yet, so no place is kept for it. */
  function takes(setup: Setup | undefined, table?: string): boolean {
    for (const [id, at] of starting) if (performance.now() - at > startMs) starting.delete(id);
    if (!setup || bot.accept?.(setup) === false || starting.size + [...playing.values()].filter(Boolean).length >= maxGames) return false;
    if (table) starting.set(table, performance.now());
    return true;
  }

  async function playGame(id: string): Promise<void> {
    playing.set(id, true);
    starting.delete(id);
    log.info(`table ${id}: playing`);
    try {
      const { state } = await play(client, id, bot.move);
      log.info(`table ${id}: game over, ${state?.result?.reason ?? 'cancelled'}`);
    } catch (error) {
      report(`table ${id}: ${String(error)}`);
      // The account's next update tries it again.
      if (!(error instanceof MoveError)) return void playing.delete(id);
      await client.call('resign', { table: id }).catch(report);
    }
    playing.set(id, false);
  }

  /** Watching the seeker also shows the bot as online. */
  async function answerChallenges(): Promise<void> {
    let seen: string[] = [];
    const seekers = follow<Seeker>(client, `seeker/${client.player}`, (was, { body }) => (body.case === 'seeker' ? body.value : was), failed.signal);
    for await (const { received } of seekers) {
      for (const { id, challenge } of received) {
        if (!seen.includes(id)) client.call('answerChallenge', { id, accept: takes(challenge?.setup, id) }).catch(report);
      }
      seen = received.map(({ id }) => id);
    }
  }

  const { profile } = await client.ask('getMe', {}, 'me');
  if (!profile?.bot) throw new Error("only a bot account may have a program play for it; send becomeBot with a new account's API token");
  log.info(`${profile.nickname} is waiting for challenges`);
  let challenges: Promise<void> | undefined;
  let rematches: string[] = [];
  try {
    for await (const me of follow<Me>(client, `player/${client.player}`, (was, { body }) => (body.case === 'me' ? body.value : was), failed.signal)) {
      // The seeker's table would not do, since that stays set after its game has ended.
      const running = me.running.map(({ table }) => table);
      for (const [id, live] of playing) if (!live && !running.includes(id)) playing.delete(id);
      for (const id of running) if (!playing.has(id)) void playGame(id);

      const seen = rematches;
      rematches = [];
      for (const { stream, kind } of me.engagements) {
        if (kind.case !== 'rematch' || !kind.value.awaited) continue;
        const { offer, setup } = kind.value;
        rematches.push(`${stream} ${offer}`);
        if (!seen.includes(`${stream} ${offer}`)) client.call('answerOffer', { table: stream.slice('table/'.length), offer, accept: takes(setup) }).catch(report);
      }
      // Challenges wait until the running games have been counted.
      challenges ??= answerChallenges().catch((error: unknown) => failed.abort(error));
    }
    throw new Error('unreachable');
  } finally {
    failed.abort();
  }
}
