// A review's moves and evaluations in a few words.
import { Judgement, type Evaluation, type Review, type ReviewSummary } from '@protocol/review';
import type { Ply } from '@protocol/rules';
import { moveNumber } from '../../board/fen';
import { written } from '../../board/Written';
import { formats } from '../../language/formats';
import { language } from '../../language/load';
import { common } from '../../text/common';
import { review as text } from '../../text/review';

/** The errors, mildest first, as annotators mark them. */
export const marks = new Map([
  [Judgement.INACCURACY, '?!'],
  [Judgement.MISTAKE, '?'],
  [Judgement.BLUNDER, '??'],
]);

/** The position after so many plies. */
export const fenAt = (review: Review, plies: number): string => review.moves[plies - 1]?.fen ?? review.fen;

/** What a score puts before each ply of a line that starts from a position: a move number, or nothing. */
export function numbers(fen: string, plies: readonly Ply[]): string[] {
  const first = moveNumber(fen);
  const offset = plies[0]?.seat ?? 0;
  return plies.map(({ seat }, i) => (seat === 0 ? `${first + (i + offset) / 2}. ` : i === 0 ? `${first}… ` : ''));
}

/** Such as "17… Nf6??", for the move that leads to the position after so many plies. */
export function moveName(review: Review, plies: number): string {
  const { ply, judgement } = review.moves[plies - 1] ?? {};
  return ply ? `${numbers(fenAt(review, plies - 1), [ply]).join('')}${written(ply)}${marks.get(judgement ?? Judgement.UNSPECIFIED) ?? ''}` : text.start;
}

export function scoreName({ mate, centipawns, line }: Evaluation): string {
  if (line.length === 0) return text.over;
  if (mate) return mate > 0 ? text.whiteMates(mate) : text.blackMates(-mate);
  return text.pawns(Math.round(centipawns / 10) / 10 || 0);
}

/** When the game was played, if that is known. */
export function datePlayed({ game, date }: ReviewSummary): string {
  if (game?.endedMs) return common.moment(game.endedMs);
  return date && formats(language).date(date);
}

export const engineName = (engine: string): string => (engine === 'Rookery' ? text.builtIn : engine);
