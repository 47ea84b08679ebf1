// The kind of puzzle that this device asks for, and the way to the next one.
import { signal } from '@preact/signals';
import { Code } from '@protocol/error';
import { go } from '../../shell/address';
import { recall, remember } from '../../state/device';
import { server } from '../../state/session';
import { toast } from '../../state/toasts';
import { puzzles as text } from '../../text/puzzles';

type Names = Partial<Record<string, string>>;

/** A later server may send a theme or a difficulty that has no name here. */
export const names = { theme: text.themes as Names, difficulty: text.difficulties as Names };

const kept = (facet: keyof typeof names) => Object.keys(names[facet]).find((id) => id === recall(`puzzle-${facet}`)) ?? '';

export const choice = signal({ theme: kept('theme'), difficulty: kept('difficulty') });

export function choose(facet: keyof typeof names, id: string): void {
  remember(`puzzle-${facet}`, id);
  choice.value = { ...choice.peek(), [facet]: id };
}

/** Counts the draws, since the same puzzle may be drawn twice running. */
export const draws = signal(0);

export const drawWording = { [Code.NOT_FOUND]: text.none };

export async function drawPuzzle(): Promise<void> {
  const { id, repeat } = await server().ask('nextPuzzle', choice.peek(), 'puzzle');
  if (repeat) toast(text.repeat);
  go(`/puzzles/${id}`);
  draws.value++;
}
