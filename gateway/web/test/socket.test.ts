// The client against scripted nodes, on a clock that the test turns.
import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';
import { Code } from '@protocol/error';
import { Client, ServerClock } from '@rookery/client';
import { Wire } from './wire';

function scene(t: TestContext) {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const wires: Wire[] = [];
  const events: string[] = [];
  const client = new Client({
    urls: ['ws://a'],
    dial: (url) => wires[wires.push(new Wire(url)) - 1] as Wire,
    onStatus: (status) => events.push(status),
    onSignedOut: () => events.push('signed out'),
  });
  const wire = () => wires.at(-1) as Wire;
  const tick = (ms: number) => t.mock.timers.tick(ms);
  const failOver = () => {
    wire().emit('close');
    tick(3000);
    return wire().welcome();
  };
  const watch = () => {
    const seen: (bigint | Code)[] = [];
    client.watch('table/t', { update: ({ seq }) => seen.push(seq), ended: ({ code }) => seen.push(code) });
    return seen;
  };
  return { client, wires, wire, events, tick, failOver, watch };
}

const refusal = (code: Code, retry = false) => ({ case: 'error', value: { code, retry } }) as const;
const watching = { case: 'watching', value: { epoch: 'e1' } } as const;
const resumePoint = (wire: Wire) => wire.all('watch').map(({ call }) => call.case === 'watch' && `${call.value.epoch}:${call.value.after}`).at(-1);

test('an unanswered request goes to another node, in the same session and under the same id', async (t) => {
  const { client, wire, events, failOver } = scene(t);
  const first = wire().welcome();
  const moved = client.call('move', { action: 'e2e4' });
  const second = failOver();
  assert.equal(second.url, 'ws://b');
  assert.deepEqual(second.sent[0]?.call.value, { $typeName: 'rookery.v1.Hello', token: 'secret', session: 'one' });
  assert.deepEqual(second.all('move'), first.all('move'));
  second.answer('move');
  await moved;
  assert.deepEqual(events, ['online', 'reconnecting', 'online']);
  assert.deepEqual(failOver().all('move'), []);
});

test('a leaving node is left at once, and that is no outage', (t) => {
  const { wire, events, tick } = scene(t);
  const first = wire().welcome();
  first.push({ case: 'leaving', value: { urls: ['ws://c'] } });
  tick(0);
  assert.equal(wire().welcome().url, 'ws://c');
  assert.deepEqual(events, ['online', 'moving', 'online']);
});

test('a stream resumes from its last number, skips repeats, and asks again after a gap', (t) => {
  const { wire, failOver, watch } = scene(t);
  const seen = watch();
  wire().welcome().answer('watch', watching);
  wire().update(4, true);
  wire().update(5);
  assert.equal(resumePoint(failOver()), 'e1:5');
  wire().answer('watch', watching);
  for (const seq of [5, 6, 8]) wire().update(seq);
  assert.deepEqual(seen, [4n, 5n, 6n]);
  assert.equal(resumePoint(wire()), 'e1:6');
});

test('a stream whose snapshot never came starts over', (t) => {
  const { wire, failOver, watch } = scene(t);
  watch();
  wire().welcome().answer('watch', watching);
  assert.equal(resumePoint(failOver()), ':0');
});

test('a node that has lost touch is left, but a stream that is over stays over', (t) => {
  const { wire, tick, failOver, watch } = scene(t);
  const seen = watch();
  const first = wire().welcome();
  first.answer('watch', watching);
  first.push({ case: 'notice', value: { stream: 'table/t', body: { case: 'ended', value: { code: Code.UNAVAILABLE, retry: true } } } });
  assert(first.closed);
  tick(0);
  wire().welcome().answer('watch', refusal(Code.NOT_FOUND));
  assert.deepEqual(seen, [Code.NOT_FOUND]);
  assert.deepEqual(failOver().all('watch'), []);
});

test('silence brings a ping, and then another node', (t) => {
  const { wire, tick } = scene(t);
  const first = wire().welcome();
  tick(1000);
  assert.equal(first.all('ping').length, 2);
  first.answer('ping', { case: 'pong', value: {} });
  tick(1000);
  assert(!first.closed);
  tick(1000);
  tick(0);
  assert(first.closed);
  assert.equal(wire().url, 'ws://b');
});

test('nodes that keep failing are dialled less and less often', (t) => {
  const { wire, wires, tick } = scene(t);
  for (let ms = 0; ms < 10_000; ms += 10) {
    wire().emit('error');
    tick(10);
  }
  assert(wires.length > 5 && wires.length < 16, `${wires.length} tries`);
});

test('an open outcome is tried again, a refusal is final, and a rate limit is not fought for long', async (t) => {
  const { client, wire, tick } = scene(t);
  const first = wire().welcome();
  const moved = client.call('move', {});
  first.answer('move', refusal(Code.BUSY, true));
  tick(500);
  assert.deepEqual(first.all('move').map(({ id }) => id), [3n, 3n]);
  first.answer('move', refusal(Code.ILLEGAL_MOVE));
  await assert.rejects(moved, { code: Code.ILLEGAL_MOVE });

  const made = client.call('createTable', {});
  for (let i = 0; i < 5; i++) first.answer('createTable', refusal(Code.RATE_LIMITED, true));
  await assert.rejects(made, { code: Code.RATE_LIMITED });
  await assert.rejects(client.call('replay', { fen: 'x'.repeat(20_000) }), { code: Code.TOO_LARGE });
});

test('a token that is refused closes the client, and fails what waited', async (t) => {
  const { client, wire, wires, events, tick } = scene(t);
  const asked = client.call('getMe', {});
  wire().emit('open');
  wire().answer('hello', refusal(Code.UNAUTHENTICATED));
  await assert.rejects(asked, { code: Code.UNAVAILABLE });
  tick(60_000);
  assert.deepEqual([events, wires.length], [['closed', 'signed out'], 1]);
});

test('the server’s clock follows the quickest trip, until a sample contradicts it', (t) => {
  t.mock.method(performance, 'now', () => 0);
  const clock = new ServerClock();
  clock.sample(5010, 0, 20);
  clock.sample(6300, 1000, 1400);
  assert.equal(clock.now(), 5000);
  clock.sample(92_050, 2000, 2100);
  assert.equal(clock.now(), 90_000);
});

test('a client under TLS is not sent on to a node without it', (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const wires: Wire[] = [];
  new Client({ urls: ['wss://a'], dial: (url) => wires[wires.push(new Wire(url)) - 1] as Wire });
  wires[0]?.welcome().emit('close');
  t.mock.timers.tick(0);
  assert.deepEqual(wires.map(({ url }) => url), ['wss://a', 'wss://a']);
});
