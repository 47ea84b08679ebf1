// Review and evaluation are the device's if it has Stockfish. If not, they are the server's while that will do them.
import { create } from '@bufbuild/protobuf';
import { Code } from '@protocol/error';
import { ReviewListSchema } from '@protocol/review';
import type { Call, Fields } from '@rookery/client';
import { otherwise, read } from './cluster';
import { checkFairPlay } from './fairplay';
import * as device from './link';
import type { Result } from './link';
import { release } from './release';
import type { Routes } from './routes';
import { isOnDevice, offline } from './state';

async function askEngine<C extends Call>(call: C, fields: Fields<C>): Promise<Result> {
  await checkFairPlay();
  return device.ask(call, fields);
}

const strongest = <C extends Call>(call: C, fields: Fields<C>, here: () => Promise<Result>) =>
  release.stockfish ? here() : read(call, fields).catch(otherwise(here, Code.LIMIT_REACHED, Code.RATE_LIMITED, Code.BUSY));

async function reviewServersGame(id: string): Promise<Result> {
  const [game] = await Promise.all([read('getGame', { id }), checkFairPlay()]);
  return game.case === 'savedGame' ? device.review(game.value) : game;
}

export const reviewRoutes: Routes = {
  readPgn: (fields) => device.ask('readPgn', fields),
  evaluate: (fields) => strongest('evaluate', fields, () => askEngine('evaluate', fields)),
  startReview(fields) {
    const played = fields.source?.case === 'played' ? fields.source.value : undefined;
    if (isOnDevice(played)) return askEngine('startReview', fields);
    return strongest('startReview', fields, () => (played ? reviewServersGame(played) : askEngine('startReview', fields)));
  },
  async getReview(fields) {
    if (isOnDevice(fields.id) || offline.peek()) return askEngine('getReview', fields);
    return device.ask('getReview', fields).then(
      (found) => checkFairPlay().then(() => found),
      otherwise(() => read('getReview', fields), Code.NOT_FOUND),
    );
  },
  async listReviews(fields) {
    const lists = await Promise.all([device.ask('listReviews', fields), read('listReviews', fields).catch(otherwise(() => undefined))]);
    const all = lists.flatMap((list) => (list?.case === 'reviewList' ? list.value.reviews : []));
    const reviews = all.filter(({ id }, i) => all.findIndex((other) => other.id === id) === i).sort((a, b) => Number(b.expiresMs - a.expiresMs));
    return { case: 'reviewList', value: create(ReviewListSchema, { reviews }) };
  },
};
