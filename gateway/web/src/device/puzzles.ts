// The server judges puzzles while it can be reached, since it also has the operator's own.
import { create } from '@bufbuild/protobuf';
import { PuzzleProgressSchema, type PuzzleProgress } from '@protocol/puzzle';
import type { Call, Fields } from '@rookery/client';
import { otherwise, read } from './cluster';
import * as device from './link';
import type { Result } from './link';
import { isGuest, puzzleProgress } from './player';
import type { Routes } from './routes';

function addCounts(a: Record<string, number>, b: Record<string, number>): Record<string, number> {
  return Object.fromEntries(Object.keys({ ...a, ...b }).map((key) => [key, (a[key] ?? 0) + (b[key] ?? 0)]));
}

/** A guest's progress is what they have solved in both places. The streak is that of the place where they are. */
function withOthers(here: PuzzleProgress, there: PuzzleProgress): PuzzleProgress {
  return create(PuzzleProgressSchema, {
    tried: here.tried + there.tried,
    solved: here.solved + there.solved,
    clean: here.clean + there.clean,
    streak: here.streak,
    bestStreak: Math.max(here.bestStreak, there.bestStreak),
    byDifficulty: addCounts(here.byDifficulty, there.byDifficulty),
    byTheme: addCounts(here.byTheme, there.byTheme),
  });
}

function note(result: Result, where: 'server' | 'device'): Result {
  const progress = result.case === 'puzzle' ? result.value.progress : result.case === 'puzzleProgress' ? result.value : undefined;
  if (!progress) return result;
  puzzleProgress[where].set({ ...progress });
  if (isGuest.peek()) Object.assign(progress, withOthers(progress, puzzleProgress[where === 'server' ? 'device' : 'server'].get()));
  return result;
}

const judge = <C extends Call>(call: C) => (fields: Fields<C>) =>
  read(call, fields).then(
    (result) => note(result, 'server'),
    otherwise(async () => note(await device.ask(call, fields), 'device')),
  );

export const puzzleRoutes: Routes = {
  nextPuzzle: judge('nextPuzzle'),
  playPuzzle: judge('playPuzzle'),
  getPuzzleProgress: judge('getPuzzleProgress'),
};
