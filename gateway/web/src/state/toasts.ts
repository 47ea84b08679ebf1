// Passing messages, refusals among them.
import { signal } from '@preact/signals';
import { Code } from '@protocol/error';
import { Offline } from '../device/state';
import { Refusal } from '@rookery/client';
import { offline } from '../text/offline';
import { refusals } from '../text/refusals';

const shownMs = 6000;
const maxShown = 3;

export const toasts = signal<readonly { text: string }[]>([]);

export function toast(text: string): void {
  const added = { text };
  toasts.value = [...toasts.peek().filter((other) => other.text !== text), added].slice(-maxShown);
  setTimeout(() => (toasts.value = toasts.peek().filter((other) => other !== added)), shownMs);
}

/** Sentences for the codes that mean something more exact in one place. */
export type Wording = Partial<Record<Code, string>>;

/** Why something failed, as a sentence for a player. */
export function explain(error: unknown, wording: Wording = {}): string {
  if (!(error instanceof Refusal)) {
    console.error(error);
    return refusals[Code.UNSPECIFIED];
  }
  if (error instanceof Offline) return offline.needsServer;
  // A later server may send a code that this page does not know.
  const sentence = wording[error.code] ?? (refusals as Wording)[error.code] ?? refusals[Code.UNSPECIFIED];
  return error.note ? `${sentence} (${error.note})` : sentence;
}

/** Does something, and tells the player if it is refused. */
export async function attempt(work: () => unknown, wording?: Wording): Promise<boolean> {
  try {
    await work();
    return true;
  } catch (error) {
    toast(explain(error, wording));
    return false;
  }
}
