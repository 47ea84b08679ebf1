import { signal } from '@preact/signals';
import { useEffect, useState } from 'preact/hooks';
import { explain, locked } from './call';

/** Counts the operator's changes, after each of which a screen looks again at once. */
export const changes = signal(0);

/** Runs work, and again after each pause, until the result is called. It rests while the page is locked or hidden. */
export function repeat(pauseMs: number, work: () => Promise<void>): () => void {
  let stopped = false;
  void (async () => {
    while (!stopped) {
      if (!locked.peek() && !document.hidden) await work();
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
    }
  })();
  return () => (stopped = true);
}

export interface Polled<T> {
  /** The last answer, which outlasts a failure. */
  value?: T;
  failure?: string;
}

export function usePoll<T>(pauseMs: number, load: () => Promise<T>, inputs: unknown[] = []): Polled<T> {
  const [polled, set] = useState<Polled<T>>({});
  useEffect(() => {
    let current = true;
    const stop = repeat(pauseMs, () =>
      load().then(
        (value) => void (current && set({ value })),
        (error) => void (current && set(({ value }) => ({ value, failure: explain(error) }))),
      ),
    );
    return () => {
      current = false;
      stop();
    };
  }, [changes.value, ...inputs]);
  return polled;
}
