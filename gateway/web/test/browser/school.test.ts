import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import { squaresOf } from '../../src/board/geometry';
import { chapters } from '../../src/screens/guide/chapters';
import { lessons, type Step } from '../../src/screens/school/lessons';
import { board } from '../../src/text/board';
import { guide } from '../../src/text/guide';
import { school } from '../../src/text/school';
import { checkExamples, checkLessons } from './claims';
import { choose, follow, inspect, phone, press, sees, site, square, tapMove } from './harness';

const { visit, bot } = site(['--request-rate', '2000']);

async function play(page: Page, move: string): Promise<void> {
  await tapMove(page, move);
  const promotion = /[qrbn]$/.exec(move)?.[0];
  if (promotion) await press(page, board.pieces[promotion.toUpperCase()] ?? '');
}

async function solve(page: Page, { id, line }: Step): Promise<void> {
  await sees(page, school.steps[id].task);
  for (const move of line.filter((_, i) => i % 2 === 0)) await play(page, move);
  await sees(page, school.steps[id].done);
}

test('every lesson is true by the rules', async () => checkLessons((await bot()).client));
test('every diagram of the guide is true by the rules', async () => checkExamples((await bot()).client));

test("the guide's tokens and first rating are a new account's", async () => {
  const { client } = await bot('Pupil');
  const { earned, claimMs } = await client.ask('claimTokens', {}, 'wallet');
  const [start = 0, claim = 0, hours] = (guide.parts.earning.body[0]?.match(/\d+/g) ?? []).map(Number);
  assert.deepEqual([Number(earned), Math.round((Number(claimMs) - client.clock.now()) / 3_600_000)], [start + claim, hours]);
  const { speeds } = await client.ask('getRatings', {}, 'ratings');
  assert.match(guide.parts.rating.body.join(' '), new RegExp(`starts at ${speeds[0]?.value}\\.`));
});

test('a guest finishes all seven lessons, and the device remembers', async () => {
  const page = await visit('/');
  await follow(page, /^School$/);
  await sees(page, 'Up next: How the pieces move');
  await follow(page, 'To the board');
  assert.equal(lessons.length, 7);
  for (const lesson of lessons) {
    for (const step of lesson.steps) {
      await solve(page, step);
      if (step !== lesson.steps.at(-1)) await press(page, 'Next step');
    }
    await sees(page, 'Lesson finished!');
    await follow(page, lesson === lessons.at(-1) ? 'Back to School' : 'Next lesson');
  }
  await sees(page, 'All seven lessons are finished');
  await page.reload();
  await sees(page, 'All seven lessons are finished');
  assert.equal(await page.getByText('Finished', { exact: true }).count(), 7);
});

test('progress follows an account, with what its device held, and is not left for the next guest', async () => {
  const pupil = await bot('Quentin');
  const page = await visit('/school/movement', { as: pupil, script: `localStorage['rookery.school'] ??= 'rook'` });
  await sees(page, school.steps.bishop.task);
  await play(page, 'c1g5');
  await sees(await visit('/school', { as: pupil }), '2 of 6');

  const { signIns } = await pupil.client.ask('listSignIns', {}, 'signInList');
  await follow(page, /Lesson 1/);
  await sees(page, '2 of 6');
  pupil.client.call('revokeSignIn', { id: signIns[0]?.id }).catch(() => {}); // Its socket may close ahead of the reply.
  await sees(page, '0 of 6');
});

test('wrong moves are explained and taken back, and another mate is accepted', async () => {
  const page = await visit('/school/check', { viewport: phone });
  await press(page, 'Step 5');
  for (const [move, why] of Object.entries({ g1g6: /Stalemate!/, g1a1: /Check, but not mate/, g1c1: /Not that one/ })) {
    await play(page, move);
    await sees(page, why);
    if (move === 'g1g6') await inspect(page, 'lesson-mistake');
    await press(page, 'Try again');
  }
  await press(page, 'Show me');
  await page.locator('[data-arrow=g1g7]').waitFor();
  await play(page, 'g1h2');
  await sees(page, 'Checkmate!');
  await inspect(page, 'lesson-solved');

  // The last step alone does not finish a lesson.
  await press(page, 'Next step');
  await sees(page, school.steps.giveCheck.task);
  await play(page, 'a1a8');
  await sees(page, school.steps.giveCheck.done);
  await page.reload();
  await sees(page, school.steps.flee.task);
  await square(page, 'e1').and(page.locator('.checked')).waitFor();
  await follow(page, /^School$/);
  await sees(page, '2 of 5');
  await inspect(page, 'school');
});

test('Profile leads to the guide, and every chapter draws its diagrams', async () => {
  const page = await visit('/profile');
  await follow(page, 'The guide');
  for (const { id, parts } of chapters) {
    await page.locator(`a[href="/guide/${id}"]`).click();
    const captions = parts.flatMap(({ examples = [] }) => examples.map(({ frames }) => guide.captions[frames[0].id]));
    for (const caption of captions) await page.locator('figure', { hasText: caption }).locator('.square .piece').first().waitFor();
    if (process.env.SCREENSHOTS ?? id === 'chesstalt') await inspect(page, `guide-${id}`);
    await page.goBack();
  }
});

test("a set-up screen leads to Chesstalt's two paths, worked examples and questions", async () => {
  const page = await visit('/play/games/siege-classic');
  await follow(page, 'How to play');
  await sees(page, 'First, a little chess');
  const knight = page.locator('figure', { hasText: guide.captions.knight }).locator('.reachable');
  await knight.first().waitFor();
  const marked = await knight.evaluateAll((squares) => squares.map((each) => each.getAttribute('data-square')));
  assert.deepEqual(marked.sort(), squaresOf('b3 b5 c2 c6 e2 e6 f3 f5'));

  await choose(page, 'I know chess');
  await sees(page, 'What differs from chess');
  assert.equal(await page.getByText('First, a little chess').count(), 0);

  const next = (caption: string) => page.locator('figure', { hasText: caption }).getByRole('button').click();
  await next(guide.captions.beforeSacrifice);
  await sees(page, 'Moves in hand: 2 · Bank: 2');
  await next(guide.captions.beforeTradeDown);
  await sees(page, guide.captions.tradedDown);
  assert.deepEqual(await page.locator('.receipt .number').allTextContents(), ['9', '5', '4']);
  await page.getByText('Why is my piece frozen?').click();
  await sees(page, guide.questions.frozen.answer);
  if (process.env.SCREENSHOTS) await inspect(page, 'guide-worked');
});
