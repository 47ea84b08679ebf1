import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { crc32, inflateSync } from 'node:zlib';
import { Code } from '@protocol/error';
import type { PlayedGame } from '@protocol/player';
import { Level } from '@protocol/table';
import type { Page } from 'playwright-core';
import { choose, follow, inspect, phone, press, sees, site, square, tapMove, type Bot } from './harness';
import { operate } from './operator';

const { visit, bot, cluster } = site(['--first-move-time', '2m', '--review-nodes', '10000', '--reviews-per-day', '2', '--default-tier', 'max']);

/** The world champion overlooks a mate in one. */
const bonn = `[Event "Bonn"]
[Date "2006.11.27"]
[White "Deep Fritz"]
[Black "Kramnik"]
[Result "1-0"]

1. d4 d5 2. c4 dxc4 3. e4 b5 4. a4 c6 5. Nc3 b4 6. Na2 Nf6 7. e5 Nd5 8. Bxc4 e6 9. Nf3 a5 10. Bg5 Qb6 11. Nc1 Ba6
12. Qe2 h6 13. Be3 Bxc4 14. Qxc4 Nd7 15. Nb3 Be7 16. Rc1 O-O 17. O-O Rfc8 18. Qe2 c5 19. Nfd2 Qc6 20. Qh5 Qxa4
21. Nxc5 Nxc5 22. dxc5 Nxe3 23. fxe3 Bxc5 24. Qxf7+ Kh8 25. Qf3 Rf8 26. Qe4 Qd7 27. Nb3 Bb6 28. Rfd1 Qf7 29. Rf1 Qa7
30. Rxf8+ Rxf8 31. Nd4 a4 32. Nxe6 Bxe3+ 33. Kh1 Bxc1 34. Nxf8 Qe3 35. Qh7# 1-0
`;
const easy = { computer: { level: Level.EASY } };
const start = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1';

const upload = (page: Page, buffer: Buffer) => page.getByLabel('Or open a PGN file').setInputFiles({ name: 'games.pgn', mimeType: 'text/plain', buffer });
const completed = (page: Page) => page.getByRole('heading', { name: 'Key moments' }).waitFor({ timeout: 120_000 });

/** Pairs two people in a public game of chess, and waits until each one's own actor has heard. */
async function pair(players: Bot[], time: { baseMs?: number; days?: number }): Promise<PlayedGame> {
  for (const { client, player } of players) {
    // A seek lasts only while its player watches.
    client.watch(`seeker/${player}`, { update: () => {} });
    await client.call('seek', { setup: { variant: 'standard', time } });
  }
  const gameOf = async ({ client }: Bot) => (await client.ask('getMe', {}, 'me')).running.find(({ setup }) => setup?.time?.baseMs === (time.baseMs ?? 0));
  for (let tries = 0; tries < 300; tries++, await sleep(100)) {
    const [first, second] = await Promise.all(players.map(gameOf));
    if (first && second) return first;
  }
  assert.fail('they were not paired');
}

/** Saves the clipping, and decodes the file far enough to know that it is a picture with ink on it. */
async function savedClipping(page: Page, name: string): Promise<Buffer> {
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, 'Save as PNG')]);
  assert.match(file.suggestedFilename(), /\.png$/);
  if (process.env.SCREENSHOTS) await file.saveAs(`${process.env.SCREENSHOTS}/${name}.png`);
  const png = await readFile(await file.path());
  assert.equal(png.toString('latin1', 0, 8), '\x89PNG\r\n\x1a\n');
  const chunks: Record<string, Buffer[]> = {};
  for (let at = 8; at < png.length; ) {
    const end = at + 8 + png.readUInt32BE(at);
    assert.equal(crc32(png.subarray(at + 4, end)), png.readUInt32BE(end));
    (chunks[png.toString('latin1', at + 4, at + 8)] ??= []).push(png.subarray(at + 8, end));
    at = end + 4;
  }
  const [width, height] = [png.readUInt32BE(16), png.readUInt32BE(20)];
  assert(chunks.IEND && width === 1080 && height > 1000, `it is ${width} by ${height}`);
  const rows = inflateSync(Buffer.concat(chunks.IDAT ?? []));
  const stride = 1 + width * (png[25] === 6 ? 4 : 3);
  assert.equal(rows.length, height * stride);
  // Away from the torn edge, bare paper would give the same row every time.
  const middles = new Set(Array.from({ length: height }, (_, y) => rows.toString('latin1', (y + 0.2) * stride, (y + 0.8) * stride)));
  assert(middles.size > height / 3, `only ${middles.size} of its ${height} rows differ`);
  return png;
}

test('a pasted game has its blunder marked, with a better line to explore', async () => {
  const page = await visit('/profile');
  await follow(page, /^Game review/);
  await page.getByLabel('Paste PGN').fill(bonn);
  await press(page, 'Review this PGN');
  await sees(page, /Analysing: \d+ of 70 positions/);
  await inspect(page, 'review-progress');
  await completed(page);
  await sees(page, /Analysed by (Stockfish|Rookery’s built-in engine)/);
  const accuracy = async (name: string) => parseFloat(await page.getByRole('row', { name }).getByText('%').innerText());
  assert((await accuracy('Deep Fritz')) > (await accuracy('Kramnik')));
  assert.equal(await page.locator('.review-graph [data-ply="68"]').getAttribute('data-mark'), '??');

  const moment = page.getByRole('listitem').filter({ hasText: '34… ♕e3??' });
  await moment.getByText('Blunder').waitFor();
  await press(page, '34… ♕e3??');
  await sees(page, 'White mates in 1');
  assert.equal(await square(page, 'e3').getAttribute('aria-label'), 'e3, Black queen');
  await inspect(page, 'review');

  // The king could have stepped aside.
  await moment.getByRole('group', { name: 'Better was' }).getByRole('button').first().click();
  await page.getByRole('gridcell', { name: 'g8, Black king' }).waitFor();
  await tapMove(page, 'e4c4');
  await page.getByRole('gridcell', { name: 'c4, White queen' }).waitFor();
  await page.getByRole('group', { name: 'Best play from here' }).waitFor();
  await inspect(page, 'review-exploring');
  await press(page, 'One move back');
  await page.getByRole('gridcell', { name: 'e4, White queen' }).waitFor();
  await press(page, 'One move on');
  await follow(page, 'Clipping');
  await press(page, 'Back');
  await page.getByRole('gridcell', { name: 'c4, White queen' }).waitFor();
  await press(page, 'Back to the game');
  await page.getByRole('slider', { name: 'Evaluation' }).press('End');
  await sees(page, 'The game is over');

  await page.reload();
  await sees(page, 'Deep Fritz v Kramnik');
  await sees(page, '27 November 2006');
  await follow(page, 'Clipping');
  await page.getByRole('img', { name: /Deep Fritz wins.* 35 moves/ }).waitFor();
  await savedClipping(page, 'clipping-bonn');
});

test('two pasted games with the same moves keep their own names, and a mate needs no result', async () => {
  const page = await visit('/review');
  for (const name of ['Ann', 'Bob']) {
    await page.getByLabel('Paste PGN').fill(`[Black "${name}"]\n\n1. f3 e5 2. g4 Qh4#`);
    await press(page, 'Review this PGN');
    await follow(page, 'Game review');
  }
  await sees(page, 'White v Bob');
  await follow(page, 'White v Ann');
  await follow(page, 'Clipping');
  await page.getByRole('img', { name: /Ann wins.*over in 2 moves/ }).waitFor();
});

test('an uploaded file lists its games and their faults, and a player has only so many reviews', async () => {
  const page = await visit('/review', { viewport: phone });
  await upload(page, Buffer.from('Dear diary'));
  await sees(page, 'No game was found there');
  await upload(page, Buffer.alloc(2 ** 20 + 1, ' '));
  await sees(page, 'That is over 1 MB');

  // Latin-1 and CRLF, and too large for a request on the socket.
  const games = [
    `[White "Réti <b>"]\n[Black "Grünfeld"]\n\n1. Nf3 {${'A long remark. '.repeat(1500)}} d5 1/2-1/2`,
    '[White "Slip"]\n\n1. e4 e5 2. Ke3 Nc6 *',
    '[White "Shuffled"]\n[Variant "Chess960"]\n[FEN "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1"]\n\n1. e4 e5 *',
    '[White "Third"]\n\n1. d4 *',
  ];
  const pick = async (name: string) => {
    await upload(page, Buffer.from(games.join('\n\n').replaceAll('\n', '\r\n'), 'latin1'));
    await sees(page, 'Line 8: “Ke3” is not a legal move there');
    if (name === 'Third') await inspect(page, 'review-import');
    await page.getByRole('listitem').filter({ hasText: name }).getByRole('button', { name: 'Review' }).click();
  };
  for (const name of ['Réti <b> v Grünfeld', 'Shuffled v Black']) {
    await pick(name);
    await completed(page);
    await page.getByRole('heading', { name }).waitFor();
    await follow(page, 'Game review');
  }
  await sees(page, 'You can start 0 more today');
  await pick('Third');
  await sees(page, 'You have used today’s reviews');
});

test('a file is read in the encoding and the letters that the player names, and its warnings are shown', async () => {
  const page = await visit('/review', { viewport: phone });
  // Windows-1250, and too large for a request on the socket.
  await upload(page, Buffer.from(`[White "\xa3ukasz"]\n\n1. Sf3 {${'A long remark. '.repeat(1500)}} d5 2. Hd3 1-0`, 'latin1'));
  await sees(page, 'Line 1: This file is not in Unicode');
  await sees(page, 'Line 3: The pieces have another language’s letters');
  await page.getByLabel('Piece letters').selectOption('pl');
  await sees(page, '£ukasz v Black');
  await page.getByLabel('The file’s encoding').selectOption('windows-1250');
  await sees(page, 'Łukasz v Black');
  await sees(page, 'Line 3: The last move is illegal');
  await inspect(page, 'review-warnings');

  // One game with a warning waits for the player to read it.
  await page.getByLabel('Paste PGN').fill('[White "Żak"]\n\n1. e4 e5 2. -- Sc6 1-0');
  await press(page, 'Review this PGN');
  await sees(page, 'Line 3: A side passes here');
  await page.getByRole('listitem').filter({ hasText: 'Żak' }).getByRole('button', { name: 'Review' }).click();
  await page.getByRole('heading', { name: 'Żak v Black' }).waitFor();
});

test('no engine helps in a live game, and its table then leads to a review and a clipping', async () => {
  const [ada, ben] = [await bot('Ada'), await bot('Ben')];
  const onlooker = await bot();
  await pair([onlooker, await bot()], { days: 3 });
  await onlooker.client.call('evaluate', { fen: start });
  await ada.client.call('createTable', { setup: { variant: 'standard', time: {} }, seats: [{ me: true }, easy] });
  const { id } = await ada.client.ask('startReview', { source: { case: 'imported', value: { actions: ['e2e4'] } } }, 'reviewSummary');

  const { table, seats } = await pair([ada, ben], { baseMs: 300_000 });
  const played = { source: { case: 'played', value: table } } as const;
  const live = { code: Code.PLAYING_LIVE };
  await assert.rejects(ada.client.call('evaluate', { fen: start }), live);
  await assert.rejects(ada.client.call('getReview', { id }), live);
  await assert.rejects(ben.client.call('startReview', played), live);
  await assert.rejects(onlooker.client.call('startReview', played), { code: Code.STARTED });
  const play = (ply: number, action: string) => (seats[ply % 2]?.player === ada.player ? ada : ben).client.call('move', { table, ply, action });
  // A player who has yet to move would be taken to the game.
  await play(0, 'f2f3');
  await play(1, 'e7e5');
  const page = await visit(`/review/${id}`, { as: ada });
  await sees(page, 'The engine cannot help you while you are playing a live game');

  await play(2, 'g2g4');
  await play(3, 'd8h4');
  await ada.client.call('evaluate', { fen: start });
  await page.goto(`/table/${table}`);
  await follow(page, /^Review$/);
  await completed(page);
  await sees(page, '2. g4??');
  await page.goto('/profile/games');
  await sees(page, /Ada v Ben|Ben v Ada/);
  await inspect(page, 'saved-games-links');
  await follow(page, /^Review$/);
  await completed(page);

  const reader = await visit('/watch', { as: onlooker });
  await sees(reader, /(Ada|Ben) wins/);
  await inspect(reader, 'press-box-links');
  await follow(reader, /^Clipping$/);
  await reader.getByRole('img', { name: /(Ada|Ben) wins/ }).waitFor();
  await savedClipping(reader, 'clipping-chess');
  await inspect(reader, 'clipping');
});

test('a review from a position numbers and marks its moves, and waits while its player votes in Turbo Live', async () => {
  const [voter, rival] = [await bot('Vera'), await bot()];
  const value = { fen: '6k1/5ppp/8/8/8/8/7r/R3K3 b - - 0 30', actions: ['g8h8', 'a1a8'] };
  const { id } = await voter.client.ask('startReview', { source: { case: 'imported', value } }, 'reviewSummary');
  const page = await visit(`/review/${id}`, { as: voter });
  await completed(page);
  assert.match(await page.locator('.score .late').innerText(), /h8\s*\?\?/);
  assert.equal(await page.locator('.score').evaluate((list) => list.style.counterReset), 'line 29');

  await page.goto('/play/computer');
  await choose(page, /Custom/);
  await page.getByLabel(/Minutes/).fill('0.5');
  await sees(page, 'needs a clock of at least 1:00');
  assert.equal(await page.getByRole('link', { name: 'How to play' }).getAttribute('href'), '/guide/chess');

  const { room } = await operate<{ room: string }>(cluster(), 'OpenTurboEvent', { terms: { durationMs: 600_000, fewestPlayers: 2 } });
  for (const { client } of [voter, rival]) await client.call('joinRoom', { room });
  // The schedule hears of the event by letter.
  while (!(await voter.client.ask('listTurboEvents', {}, 'turboEvents')).events.some((event) => event.room === room)) await sleep(50);
  await assert.rejects(voter.client.call('evaluate', { fen: start }), { code: Code.PLAYING_LIVE });
  await (await bot()).client.call('evaluate', { fen: start });
});

test('a game for four is clipped while in play, and shared where the browser can', async () => {
  const host = await bot('Clara');
  const { table } = await host.client.ask('createTable', { setup: { variant: 'wild-four' }, seats: [{ me: true }, easy, easy, easy] }, 'seated');
  const page = await visit('/', { viewport: phone });
  await page.addInitScript(`navigator.canShare = () => true;
    navigator.share = async ({ files: [file] }) => void (document.title = 'shared ' + file.type + ' ' + file.size);`);
  await page.goto(`/clipping/${table}`);
  await page.getByRole('img', { name: /Clara v Easy computer/ }).waitFor();
  const png = await savedClipping(page, 'clipping-four');
  await press(page, 'Share');
  assert.equal(await page.title(), `shared image/png ${png.length}`);
});
