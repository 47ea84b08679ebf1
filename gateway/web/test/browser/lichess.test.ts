import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Code } from '@protocol/error';
import { Client } from '@rookery/client';
import { WebSocket } from 'ws';
import { Lichess, note, typeErrors, type Answer } from '../lichess';
import { choose, follow, inspect, press, sees, site, type Bot } from './harness';
import { operate } from './operator';

const { visit, bot, cluster } = site(['--first-move-time', '2m', '--request-rate', '1000']);

const at = (token = '', node = 0) => new Lichess(cluster().nodes[node]?.page ?? '', token);
const tokenOf = ({ client }: Bot, ...scopes: string[]) => client.ask('createApiToken', { name: 'test', scopes }, 'apiToken');
const events = 'GET /api/stream/event';
const blitz = { 'clock.limit': 300, 'clock.increment': 2 };

/** An account that plays by the Board API, or is a bot that plays by the Bot API. */
async function program(nickname: string, kind: 'bot' | 'board') {
  const owner = await bot(nickname);
  const made = await tokenOf(owner, `${kind}:play`, 'challenge:read');
  const api = at(made.token);
  if (kind === 'bot') await api.ask('POST /api/bot/account/upgrade');
  const game = `POST /api/${kind}/game/{gameId}`;
  return { ...owner, made, api, game, stream: `GET /api/${kind}/game/stream/{gameId}`, move: (id: string, move: string) => api.ask(`${game}/move/{move}`, { args: [id, move] }) };
}
type Program = Awaited<ReturnType<typeof program>>;

/** Has a program challenge a bot as White, and returns the game's id. */
async function start(white: Program, black: Program, name: string, terms = {}): Promise<string> {
  const inbox = await black.api.stream(events);
  const { id = '' } = await white.api.ask('POST /api/challenge/{username}', { args: [name], body: { ...blitz, color: 'white', ...terms } });
  assert.equal((await inbox.until({ type: 'challenge' })).challenge?.id, id);
  await black.api.ask('POST /api/challenge/{challengeId}/accept', { args: [id] });
  await inbox.close();
  return id;
}

async function play(id: string, sides: Program[], moves: string): Promise<void> {
  for (const [i, move] of moves.split(' ').entries()) await sides[i % 2]?.move(id, move);
}

async function eventually(holds: () => Promise<boolean>): Promise<void> {
  for (let tries = 0; !(await holds()); tries++) {
    assert(tries < 600, `waited in vain for ${holds.toString()}`);
    await sleep(50);
  }
}

test('a token is made in Profile, its bot is challenged from the front page, and revoking it ends its streams', async () => {
  const owner = await visit('/profile', { as: await bot('Marvin') });
  await follow(owner, /^API tokens and bots/);
  await owner.getByRole('textbox', { name: 'What it is for' }).fill('My engine');
  await owner.getByRole('checkbox', { name: /bot:play/ }).check();
  await press(owner, 'Make the token');
  const api = at(await owner.locator('.new-code code').innerText());
  await press(owner, 'Become a bot');
  await owner.getByRole('dialog').getByRole('button', { name: 'Become a bot' }).click();
  await sees(owner, 'This account is a bot.');
  await inspect(owner, 'api-tokens');

  const inbox = await api.stream(events);
  await eventually(async () => (await at().list('GET /api/bot/online')).some(({ username, title }) => username === 'Marvin' && title === 'BOT'));
  const person = await visit('/');
  await sees(person, 'BOT Marvin');
  await press(person, 'Challenge');
  await choose(person, /Chess960/);
  await person.getByRole('dialog').locator('button.primary').click();
  const { id = '', finalColor } = (await inbox.until({ type: 'challenge' })).challenge ?? {};
  await api.ask('POST /api/challenge/{challengeId}/accept', { args: [id] });
  await person.waitForURL(`/table/${id}`);
  const { game } = await inbox.until({ type: 'gameStart' });
  assert.deepEqual([game?.id, game?.perf, game?.color === finalColor], [id, 'chess960', false]);
  const stream = await api.stream('GET /api/bot/game/stream/{gameId}', { args: [id] });
  assert.match(String((await stream.next())?.initialFen), /^[rnbqk]{8}\/p{8}\//);

  const cut = Promise.all([inbox, stream].map((open) => assert.rejects(open.until({ type: 'never' }), /terminated/)));
  await owner.goto('/profile/api');
  await press(owner, 'Revoke');
  await owner.getByRole('dialog').getByRole('button', { name: 'Revoke' }).click();
  await cut;
  await api.refuses(401, /revoked/, 'GET /api/account');
});

test('challenges are made, listed, declined and cancelled, and games aborted, drawn and resigned', async () => {
  const [ann, robot] = await Promise.all([program('Ann', 'board'), program('Robby', 'bot')]);
  const [annsInbox, inbox] = await Promise.all([ann.api.stream(events), robot.api.stream(events)]);
  const challenge = async (body: Record<string, unknown> | URLSearchParams) => {
    const { id = '' } = await ann.api.ask('POST /api/challenge/{username}', { args: ['ROBBY'], body });
    await inbox.until({ type: 'challenge' });
    return { args: [id] };
  };
  const byPost = await challenge(new URLSearchParams({ days: '3' }));
  await eventually(async () => (await robot.api.ask<{ in: Answer[] }>('GET /api/challenge')).in.length === 1);
  await robot.api.ask('POST /api/challenge/{challengeId}/decline', byPost);
  await Promise.all([annsInbox, inbox].map((stream) => stream.until({ type: 'challengeDeclined' })));
  await robot.api.refuses(404, /no such challenge/, 'POST /api/challenge/{challengeId}/accept', byPost);
  await ann.api.ask('POST /api/challenge/{challengeId}/cancel', await challenge({}));
  await Promise.all([annsInbox, inbox].map((stream) => stream.until({ type: 'challengeCanceled' })));

  const kept = await ann.api.stream('POST /api/challenge/{username}', { args: ['robby'], body: { ...blitz, keepAliveStream: true } }, false);
  const aborted = { args: [(await inbox.until({ type: 'challenge' })).challenge?.id ?? ''] };
  await robot.api.ask('POST /api/challenge/{challengeId}/accept', aborted);
  await robot.api.ask('POST /api/challenge/{challengeId}/accept', aborted);
  await kept.until({ done: 'accepted' });
  assert.equal((await inbox.next())?.type, 'gameStart');
  await robot.api.ask(`${robot.game}/abort`, aborted);
  assert.deepEqual((await inbox.until({ type: 'gameFinish' })).game?.status, { id: 25, name: 'aborted' });

  const id = await start(ann, robot, 'robby');
  const game = await robot.api.stream(robot.stream, { args: [id] });
  await play(id, [ann, robot], 'e2e4 e7e5 g1f3 b8c6 f1c4 g8f6');
  await ann.api.refuses(400, /e1e3/, `${ann.game}/move/{move}`, { args: [id, 'e1e3'] });
  await ann.api.ask(`${ann.game}/move/{move}`, { args: [id, 'e1h1'], query: { offeringDraw: 'true' } });
  assert.match(String((await game.until({ wdraw: true })).moves), / e1g1$/);
  const { nowPlaying } = await robot.api.ask<{ nowPlaying: Answer[] }>('GET /api/account/playing');
  assert.deepEqual(nowPlaying.map(({ gameId, isMyTurn, lastMove }) => [gameId, isMyTurn, lastMove]), [[id, true, 'e1g1']]);
  await robot.api.ask(`${robot.game}/chat`, { args: [id], body: { room: 'player', text: 'Hello' } });
  await robot.api.ask(`${robot.game}/draw/{accept}`, { args: [id, 'no'] });
  await game.until({ type: 'gameState', wdraw: undefined });
  for (const side of [robot, ann]) await side.api.ask(`${side.game}/draw/{accept}`, { args: [id, 'yes'] });
  await game.until({ status: 'draw' });
  assert.equal(await game.next(), undefined);

  const resigned = await start(ann, robot, 'robby');
  await play(resigned, [ann, robot], 'e2e4 e7e5');
  await robot.api.ask(`${robot.game}/resign`, { args: [resigned] });
  const { state } = (await ann.api.list(ann.stream, { args: [resigned] }))[0] ?? {};
  assert.deepEqual([state?.status, state?.winner], ['resign', 'white']);
  assert.deepEqual(await at().ask('GET /api/users/status', { query: { ids: 'robby,nobody,ANN' } }), [{ id: 'robby', name: 'Robby', title: 'BOT', online: true }, { id: 'ann', name: 'Ann' }]);
  await Promise.all([annsInbox.close(), inbox.close()]);
});

test('seeks make a rated game, which anyone may export, unlike a private one', async () => {
  const [cat, dan] = await Promise.all([program('Cat', 'board'), program('Dan', 'board')]);
  const inbox = await cat.api.stream(events);
  const seek = { body: new URLSearchParams({ time: '10', increment: '0', rated: 'true' }) };
  const seeking = async () => (await cat.client.ask('getMe', {}, 'me')).engagements.length > 0;
  const withdrawn = await cat.api.stream('POST /api/board/seek', seek);
  await eventually(seeking);
  await withdrawn.close();
  await eventually(async () => !(await seeking()));
  await Promise.all([cat, dan].map(({ api }) => api.list('POST /api/board/seek', seek)));
  const { id = '', color } = (await inbox.until({ type: 'gameStart' })).game ?? {};
  await play(id, color === 'white' ? [cat, dan] : [dan, cat], 'f2f3 e7e5 g2g4 d8h4');
  await inbox.until({ type: 'gameFinish' });
  await inbox.close();

  const { table } = await cat.client.ask('createTable', {}, 'seated');
  await dan.client.call('joinTable', { table });
  await play(table, [cat, dan], 'e2e4 e7e5');
  await cat.api.ask(`${cat.game}/resign`, { args: [table] });

  const exported = 'GET /api/games/user/{username}';
  const ids = async (api: Lichess, query = {}) => (await api.list(exported, { args: ['cat'], query })).map((game) => game.id);
  const pgn = async (endpoint: string, arg: string, query = {}) => (await at().send(endpoint, { args: [arg], query })).text();
  await eventually(async () => (await ids(cat.api)).length === 2 && (await pgn(exported, 'cat')).includes('RatingDiff'));
  assert.deepEqual(await ids(cat.api, { sort: 'dateAsc', pgnInJson: 'true' }), [id, table]);
  assert.deepEqual(await ids(cat.api, { max: '1' }), [table]);
  assert.deepEqual(await ids(cat.api, { perfType: 'rapid,chess960', vs: 'dan' }), [id]);
  assert.deepEqual(await ids(at()), [id]);
  assert.match(await pgn(exported, 'cat'), /\[WhiteElo "1500"\][^]*\[%clk [^]*0-1\n\n\n$/);
  assert.match(await pgn('GET /game/export/{gameId}', id, { clocks: 'false', tags: 'false' }), /^1\.\sf3\se5\s2\.\sg4\sQh4#\s0-1\n\n\n$/);
  const json = await at().ask('GET /game/export/{gameId}', { args: [id], accept: 'application/json' });
  assert.deepEqual([json.moves, json.status, json.winner, json.rated], ['f3 e5 g4 Qh4#', 'mate', 'black', true]);
  assert.equal((await at().ask<{ perfs: { rapid: { games: number } } }>('GET /api/user/{username}', { args: ['CAT'] })).perfs.rapid.games, 1);
  assert.equal((await dan.api.ask('GET /api/account')).username, 'Dan');
  await dan.api.ask('POST /api/board/seek', { body: { days: 7 } });

  const stranger = await program('Eve', 'board');
  for (const api of [at(), stranger.api]) await api.refuses(403, /private/, 'GET /game/export/{gameId}', { args: [table] });
  await stranger.api.refuses(403, /not your game/, stranger.stream, { args: [table] });
});

test('what is wrong, out of scope or not offered is refused in JSON', async () => {
  const [fay, robot] = await Promise.all([program('Fay', 'board'), program('Tinman', 'bot')]);
  const wrong = fay.made.token.replace(/.$/, (last) => (last === 'a' ? 'b' : 'a'));
  const [reader, notABot] = [at((await tokenOf(fay)).token), at((await tokenOf(fay, 'bot:play')).token)];
  const move = { args: ['game', 'e2e4'] };
  await at().refuses(401, /needs an API token/, 'GET /api/account');
  for (const token of [wrong, fay.token, 'lip_nonsense']) await at(token).refuses(401, /no such API token/, 'GET /api/account');
  assert.deepEqual(await at().ask('POST /api/token/test', { body: `${fay.made.token},${wrong}` }), {
    [fay.made.token]: { userId: 'fay', scopes: 'board:play,challenge:read', expires: null },
    [wrong]: null,
  });
  await reader.refuses(403, /missing scope.*board:play/, `${fay.game}/move/{move}`, move);
  await reader.refuses(403, /missing scope/, events);
  await reader.refuses(403, /missing scope.*challenge:write/, 'POST /api/challenge/{username}', { args: ['tinman'] });
  await notABot.refuses(403, /is for bots/, `${robot.game}/move/{move}`, move);
  await robot.api.refuses(403, /only by challenge or link/, 'POST /api/board/seek', { body: { time: 10, increment: 0, rated: true } });
  for (const [status, why, body] of [[403, /never rated/, { ...blitz, rated: true }], [400, /"atomic" is not offered/, { variant: 'atomic' }], [400, /clock.limit/, { 'clock.limit': 'soon' }]] as const) {
    await fay.api.refuses(status, why, 'POST /api/challenge/{username}', { args: ['tinman'], body });
  }
  await robot.api.refuses(400, /takebacks are not offered/, `${robot.game}/takeback/{accept}`, { args: ['game', 'yes'] });
  await at().refuses(404, /nickname/, 'GET /api/user/{username}', { args: ['nobody'] });
  for (const endpoint of ['GET /api/tv/channels', 'POST /api/account', 'GET /api']) await at().refuses(404, /not offered here/, endpoint);

  const client = new Client({ urls: cluster().nodes.map((node) => node.socket), dial: (url, protocol) => new WebSocket(url, protocol), token: robot.made.token });
  try {
    const terms = { format: 'TOURNAMENT_FORMAT_SWISS', rounds: 5, setup: { time: { baseMs: 300_000 } } };
    const { tournament } = await operate<{ tournament: { id: string } }>(cluster(), 'OpenTournament', { terms, startsInMs: 3_600_000 });
    const { room } = await fay.client.ask('createRoom', {}, 'roomCreated');
    const barred = { code: Code.FORBIDDEN, message: /only by challenge or link/ };
    await assert.rejects(client.call('joinTournament', { tournament: tournament.id }), barred);
    await assert.rejects(client.call('joinRoom', { room }), barred);
    await assert.rejects(client.call('createApiToken', { name: 'another' }), { code: Code.FORBIDDEN, message: /no API token may/ });
    assert.equal((await client.ask('getMe', {}, 'me')).profile?.bot, true);
  } finally {
    client.close();
  }
});

test("a game's stream goes on through the death of its table's node, and a resent move is played once", async () => {
  const [gus, robot] = await Promise.all([program('Gus', 'board'), program('Hal', 'bot')]);
  const id = await start(gus, robot, 'hal');
  const { node } = await operate<{ node: string }>(cluster(), 'Locate', { actor: `table/${id}` });
  const { nodes } = await operate<{ nodes: { id: string; url: string }[] }>(cluster(), 'Status', {});
  const url = nodes.find((member) => member.id === node)?.url ?? '';
  const host = cluster().nodes.findIndex(({ socket }) => new URL(socket).host === new URL(url).host);
  const [white, black] = [at(gus.made.token, (host + 1) % 3), at(robot.made.token, (host + 2) % 3)];
  const game = await black.stream(robot.stream, { args: [id] });
  const send = (api: Lichess, { game }: Program, move: string) => eventually(async () => {
    const response = await api.send(`${game}/move/{move}`, { args: [id, move] });
    assert([200, 503].includes(response.status), await response.text());
    return response.ok;
  });
  await send(white, gus, 'f2f3');
  await send(white, gus, 'f2f3');
  await send(black, robot, 'e7e5');
  cluster().kill(cluster().nodes[host] ?? assert.fail('the table has no node'));
  await send(white, gus, 'f2f3');
  await Promise.all([send(white, gus, 'g2g4'), send(white, gus, 'g2g4')]);
  await send(black, robot, 'd8h4');
  await send(black, robot, 'd8h4');
  assert.equal((await game.until({ status: 'mate' })).moves, 'f2f3 e7e5 g2g4 d8h4');
});

test("every answer above has the type that Lichess's specification gives it", () => {
  note('GET', '/api/account', 'application/json', '{"id":"planted","username":5,"url":""}');
  const { errors, types } = typeErrors();
  assert.deepEqual(errors.filter((error) => !error.includes('planted')), []);
  assert.equal(errors.length, 1, 'the planted fault is found');
  assert(types >= 25, `only ${types} types were checked`);
});
