// Playing and voting by a function, against a scripted node.
import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';
import { setImmediate as settle } from 'node:timers/promises';
import type { MessageInitShape } from '@bufbuild/protobuf';
import { Code } from '@protocol/error';
import type { Update, UpdateSchema } from '@protocol/protocol';
import { OfferKind, Phase } from '@protocol/table';
import { Team } from '@protocol/turbo';
import { Client, followTable, MoveError, play, runBot, vote, type Call, type Turn } from '@rookery/client';
import { Wire } from './wire';

type Body = Exclude<MessageInitShape<typeof UpdateSchema>, Update>['body'];

function scene(t: TestContext) {
  const wire = new Wire('ws://a');
  const client = new Client({ urls: [wire.url], dial: () => wire });
  t.after(() => client.close());
  wire.welcome();
  /** Admits the latest watch, and returns a function that sends its updates. */
  const admit = async (stream: string) => {
    await settle();
    wire.answer('watch', { case: 'watching', value: { stream, epoch: 'e' } });
    let seq = 0n;
    return (body: Body) => {
      wire.push({ case: 'update', value: { stream, seq: ++seq, snapshot: seq === 1n, body } });
      return settle();
    };
  };
  const sent = (call: Call, ...fields: string[]) => wire.all(call).map((request) => fields.map((name) => (request.call.value as Record<string, unknown>)[name]));
  return { wire, client, admit, sent };
}

const seats = [{ player: 'ann' }, { player: 'bob' }];
const stateAt = (ply: number) => ({ phase: Phase.PLAYING, ply, position: { turn: ply % 2 } });
const moved = (ply: number): Body => ({ case: 'moved', value: { ply: {}, state: stateAt(ply) } });

test('a player is asked once for each position, and a late answer is not sent', async (t) => {
  const { wire, client, admit, sent } = scene(t);
  const turns: (Turn & { answer(move: string): void })[] = [];
  const playing = play(client, 't', (turn) => new Promise((answer) => turns.push({ ...turn, answer })));
  const update = await admit('table/t');
  await update({ case: 'table', value: { seats, board: {}, state: stateAt(0) } });
  await update({ case: 'tableChanged', value: { seats, state: { ...stateAt(0), offers: [{ id: 1, kind: OfferKind.DRAW, awaited: [0] }] } } });
  await update(moved(1));
  await update(moved(2));
  assert.deepEqual(turns.map(({ signal }) => signal.aborted), [true, false]);
  for (const turn of turns) turn.answer('e2e5');
  await settle();
  assert.deepEqual([sent('move', 'ply', 'action'), sent('answerOffer', 'offer', 'accept')], [[[2, 'e2e5']], [[1, false]]]);
  wire.answer('move', { case: 'error', value: { code: Code.ILLEGAL_MOVE } });
  await assert.rejects(playing, MoveError);
  assert.equal(wire.all('unwatch').length, 1);
});

test('a voter is asked only in the rounds of their team', async (t) => {
  const { wire, client, admit, sent } = scene(t);
  const voting = vote(client, 'r', ({ round }) => round.legal[0]);
  wire.answer('getVoter', { case: 'voter', value: { team: Team.BLACK, revision: 4 } });
  const update = await admit('room/r');
  await update({ case: 'room', value: { round: { round: 1, team: Team.WHITE, legal: ['e2e4'] } } });
  await update({ case: 'roundClosed', value: { round: 1, move: 'e2e4' } });
  await update({ case: 'roundOpened', value: { round: 2, team: Team.BLACK, legal: ['e7e5'] } });
  await update({ case: 'roundExtended', value: { round: 2, closesInMs: 9 } });
  wire.answer('vote', { case: 'error', value: { code: Code.VOTE_LATE } });
  await update({ case: 'room', value: { finished: true } });
  assert.deepEqual([(await voting).finished, sent('vote', 'round', 'revision', 'move')], [true, [[2, 5, 'e7e5']]]);
});

test('a bot keeps to its number of games, and resigns one in which it fails', async (t) => {
  const { wire, client, admit, sent } = scene(t);
  const running = runBot(client, { move: () => undefined, maxGames: 2, log: { info() {}, error() {} } });
  wire.answer('getMe', { case: 'me', value: { profile: { bot: true } } });
  const me = await admit('player/ann');
  await me({ case: 'me', value: {} });
  const seeker = await admit('seeker/ann');
  await me({ case: 'me', value: { running: [{ table: 't' }] } });
  const table = await admit('table/t');
  await seeker({ case: 'seeker', value: { table: 'finished', received: ['one', 'two'].map((id) => ({ id, challenge: { setup: {} } })) } });
  await table({ case: 'table', value: { seats, board: {}, state: stateAt(0) } });
  assert.deepEqual(sent('answerChallenge', 'id', 'accept'), [['one', true], ['two', false]]);
  assert.deepEqual([sent('watch', 'stream').flat(), sent('resign', 'table').flat()], [['player/ann', 'seeker/ann', 'table/t'], ['t']]);
  client.close();
  await assert.rejects(running, /closed/);
});

test('following ends with the reason when the token is refused', async () => {
  const wire = new Wire('ws://a');
  const client = new Client({ urls: [wire.url], dial: () => wire });
  const first = followTable(client, 't').next();
  wire.emit('open');
  wire.answer('hello', { case: 'error', value: { code: Code.UNAUTHENTICATED, message: 'revoked' } });
  await assert.rejects(first, /revoked/);
  await assert.rejects(followTable(client, 't').next(), /revoked/);
});
