// The steps that have been solved, kept by name so that lessons can gain or lose some. They are among the player's
// settings, and so follow an account. The device holds a step only until the server has it.
import { effect, signal } from '@preact/signals';
import { recall, remember } from '../../state/device';
import { changeSettings, me, settings } from '../../state/session';
import { lessons, type Lesson, type Step } from './lessons';

const key = 'school';
const names = (list = '') => list.split(' ').filter(Boolean);
const settingOf = ({ id }: Lesson) => `school.${id}`;

const unsent = signal(names(recall(key)));

function hold(steps: string[]): void {
  remember(key, steps.join(' '));
  unsent.value = steps;
}

const isStored = (step: string) => lessons.some((lesson) => names(settings.value.extra[settingOf(lesson)]).includes(step));

export const isSolved = ({ id }: Step): boolean => unsent.value.includes(id) || isStored(id);
export const isFinished = (lesson: Lesson): boolean => lesson.steps.every(isSolved);

export function markSolved(step: Step): void {
  if (!isSolved(step)) hold([...unsent.peek(), step.id]);
}

effect(() => {
  if (!me.value || unsent.value.length === 0) return;
  if (unsent.value.some(isStored)) return hold(unsent.value.filter((step) => !isStored(step)));
  const changed = lessons.filter(({ steps }) => steps.some(({ id }) => unsent.value.includes(id)));
  const extra = Object.fromEntries(changed.map((lesson) => [settingOf(lesson), lesson.steps.filter(isSolved).map(({ id }) => id).join(' ')]));
  // What is refused stays on the device, and is sent again with the player's next change.
  if (changed.length > 0) changeSettings({ extra }).catch(() => {});
});
