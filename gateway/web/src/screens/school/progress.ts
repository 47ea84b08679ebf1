// The steps that have been solved on this device, kept by name so that lessons can gain or lose some.
import { recall, remember } from '../../state/device';
import type { Lesson, Step } from './lessons';

const key = 'school';
const solved = () => recall(key).split(' ').filter(Boolean);

export const isSolved = (step: Step): boolean => solved().includes(step.id);
export const isFinished = (lesson: Lesson): boolean => lesson.steps.every(isSolved);

export function markSolved(step: Step): void {
  if (!isSolved(step)) remember(key, [...solved(), step.id].join(' '));
}
