// What the words of School and of the guide say about their positions, put to a server.
import assert from 'node:assert/strict';
import type { Replayed } from '@protocol/rules';
import { squaresOf } from '../../src/board/geometry';
import { examples, replayOf as frameOf, type Example, type FrameId } from '../../src/screens/guide/examples';
import { judge, replayOf } from '../../src/screens/school/judge';
import { lessons, type StepId } from '../../src/screens/school/lessons';
import { change, worth } from '../../src/screens/table/trade';
import type { Client } from '@rookery/client';
import { guide } from '../../src/text/guide';
import { school } from '../../src/text/school';

/** A game in the terms that a sentence might use of it. Lists are sorted, with spaces between. */
function facts({ board, position, result }: Replayed, square = '') {
  const { legal = [], checked = [], chaos, thirds = [], out = [], crown } = position ?? {};
  const men = (seat: number) => board?.pieces.filter((piece) => piece.seat === seat) ?? [];
  const kinds = (seat: number) => men(seat).map((piece) => piece.kind);
  const reach = legal.map(squaresOf).flatMap(([from, to]) => (to && from === square ? to : []));
  const list = (items: readonly unknown[]) => items.toSorted().join(' ');
  return {
    end: result?.reason ?? '',
    check: checked.length > 0,
    legal: list(legal),
    castling: list(legal.filter((move) => /^e1[cg]1$/.test(move))),
    lead: worth(kinds(0)) - worth(kinds(1)),
    backRank: [...(board?.files ?? '')].map((file) => men(0).find((piece) => piece.square === `${file}1`)?.kind ?? '.').join(''),
    size: `${board?.files.length}×${board?.ranks}`,
    sides: board?.sides.join(' '),
    reach: list(reach),
    takes: list(reach.filter((to) => board?.pieces.some((piece) => piece.square === to))),
    points: thirds.map((n) => n / 3).join(' '),
    out: list(out),
    crown,
    inHand: chaos?.movesInHand,
    bank: chaos?.banks[0],
    frozen: list(chaos?.frozen ?? []),
  };
}

type Claim = Partial<ReturnType<typeof facts>>;

function holds(name: string, claim: Claim | undefined, game: Replayed, square?: string): void {
  const found = facts(game, square);
  assert.deepEqual({ name, refusal: game.refusal, ...found }, { name, refusal: '', ...found, ...claim });
}

/** As a step opens, and once it is solved. */
const steps: Partial<Record<StepId, { start?: Claim; end?: Claim }>> = {
  take: { start: { lead: 2 }, end: { lead: 5 } },
  pawnTakes: { start: { lead: -3 }, end: { lead: 0 } },
  worth: { start: { lead: -7 }, end: { lead: 2 } },
  guarded: { start: { lead: 1 }, end: { lead: 4 } },
  giveCheck: { end: { check: true } },
  flee: { start: { check: true, legal: 'e1d1 e1f1 e1f2' } },
  block: { start: { check: true, legal: 'e1d2 f1e2' } },
  takeChecker: { start: { check: true, lead: -2 }, end: { lead: 3 } },
  castleShort: { end: { backRank: 'R....RK.' } },
  castleLong: { start: { castling: 'e1c1' }, end: { backRank: '..KR...R' } },
  enPassant: { start: { lead: 0 }, end: { lead: 1 } },
  promote: { end: { lead: 9 } },
  underpromote: { end: { lead: 5 } },
  fork: { end: { lead: 3 } },
  pin: { start: { lead: -5 }, end: { lead: 1 } },
  skewer: { end: { lead: 8 } },
  discovery: { end: { lead: 6 } },
  shelter: { end: { backRank: 'RNBQ.RK.' } },
};

export async function checkLessons(client: Client): Promise<void> {
  const all = lessons.flatMap((lesson) => lesson.steps);
  assert.deepEqual(all.map((step) => step.id), Object.keys(school.steps));
  for (const step of all) {
    const after = (played: string[]) => client.ask('replay', replayOf(step, played), 'replayed');
    const mates = async (played: string[]) => {
      const legal = (await after(played)).position?.legal ?? [];
      const games = await Promise.all(legal.map((move) => after([...played, move])));
      return legal.filter((_, i) => games[i]?.result?.reason === 'checkmate');
    };
    holds(step.id, { end: '', ...steps[step.id]?.start }, await after([]));

    for (const line of [step.line, ...(step.also ?? []).map((move) => [move])]) {
      const game = await after(line);
      holds(step.id, { end: step.goal === 'mate' ? 'checkmate' : '', ...steps[step.id]?.end }, game);
      assert.equal(judge(step, line, game), 'solved', step.id);
      if (step.id === 'earlyQueen') assert.deepEqual(await mates(line), [], `${line[0]} stops the mate`);
    }
    if (step.id === 'earlyQueen') assert.deepEqual(await mates(['a7a6']), ['h5f7']);
    if (step.goal !== 'mate') continue;

    // Whatever Black replies, there is a mate, and each is accepted.
    const first = step.line.slice(0, -2);
    const replies = first.length > 0 ? ((await after(first)).position?.legal ?? []).map((reply) => [...first, reply]) : [[]];
    for (const played of replies) {
      const found = await mates(played);
      assert.notDeepEqual(found, [], `${step.id} has no mate after ${played.join(' ')}`);
      for (const mate of found) assert.equal(judge(step, [...played, mate], await after([...played, mate])), 'solved');
    }
    if (first.length > 0) assert.deepEqual(await mates([]), [], `${step.id} has a quicker mate`);
  }
}

/** Every caption has an entry, so a new one cannot go unchecked. */
const captions: Record<FrameId, Claim> = {
  chessStart: { backRank: 'RNBQKBNR' },
  rook: { reach: 'a4 b4 c4 d1 d2 d3 d5 d6 d7 d8 e4 f4 g4 h4' },
  bishop: { reach: 'a1 a7 b2 b6 c3 c5 e3 e5 f2 f6 g1 g7 h8' },
  queen: { reach: 'a1 a4 a7 b2 b4 b6 c3 c4 c5 d1 d2 d3 d5 d6 d7 d8 e3 e4 e5 f2 f4 f6 g1 g4 g7 h4 h8' },
  knight: { reach: 'b3 b5 c2 c6 e2 e6 f3 f5' },
  king: { reach: 'c3 c4 c5 d3 d5 e3 e4 e5' },
  pawn: { reach: 'd5 e5', takes: 'e5' },
  mate: { end: 'checkmate' },
  stalemate: { end: 'stalemate' },
  shuffled: { backRank: 'NRBKQBRN' },
  beforeCastling: { backRank: '.R...K.R' },
  afterCastling: { backRank: '..KR...R' },
  fourStart: { size: '14×14' },
  fourThreat: { out: '', points: '0 0 0 0' },
  fourStone: { out: '1', points: '20 0 0 0', crown: 0 },
  wildStart: { size: '10×10', backRank: 'RNBGQKSBNR' },
  wildFour: { size: '16×16' },
  pegasus: { reach: 'a3 a7 c4 c6 d3 d7 e6 f3 f7 g1 g4 g6 i3 i7', takes: 'e6' },
  griffin: { takes: 'a6 e9 g9' },
  duel: { size: '4×8', sides: '0 1' },
  conquest: { backRank: 'RNBQKBNR', sides: '0 1' },
  brawl: { sides: '0 1 0 1' },
  siege: { sides: '0 1 1' },
  beforeSacrifice: { inHand: 1, bank: 0 },
  rookGiven: { inHand: 2, bank: 2, lead: -5 },
  firstMove: { inHand: 1, bank: 2, lead: -4, frozen: 'e5' },
  payout: { inHand: 2, bank: 1, lead: -4 },
  overflow: { inHand: 3, bank: 3, lead: -13 },
  beforeTradeDown: { inHand: 1 },
  tradedDown: { inHand: 1, lead: 0, frozen: 'd2 d3 e2' },
  beforeTradeUp: { inHand: 1 },
  tradedUp: { lead: 0, frozen: 'd3 e2' },
  votes: { check: false },
  voted: { check: false },
  prize: { end: 'checkmate' },
};

export async function checkExamples(client: Client): Promise<void> {
  const all: Example[] = Object.values(examples);
  assert.deepEqual(all.flatMap(({ frames }) => frames.map(({ id }) => id)).sort(), Object.keys(guide.captions).sort());
  for (const example of all) {
    const at = (frame: number) => client.ask('replay', frameOf(example, frame), 'replayed');
    for (const [i, { id, reach, arrows = [], trade }] of example.frames.entries()) {
      const game = await at(i);
      holds(id, { end: '', ...captions[id] }, game, reach);
      for (const { action } of arrows) assert(game.position?.legal.includes(action), `${id} points out ${action}`);
      if (!trade) continue;

      // The server took the trade, so it adds up. The receipt must also name what was there, and the true change.
      const stood = (await at(i - 1)).board?.pieces.map(({ kind, square }) => `${kind}@${square}`);
      for (const piece of trade.sold) assert(stood?.includes(piece), `${id} sells ${piece}`);
      const kinds = (pieces: string[]) => pieces.map((piece) => piece.charAt(0));
      assert.deepEqual(kinds(trade.change), change(worth(kinds(trade.sold)) - worth(kinds(trade.bought))), id);
    }
  }
}
