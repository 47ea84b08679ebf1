// Ways for a component to follow the server.
import { useEffect, useState } from 'preact/hooks';
import { offline } from '../device/state';
import { server } from './session';
import { explain, type Wording } from './toasts';

export interface Loaded<T> {
  value?: T;
  /** Why it could not be loaded, as a sentence. */
  error?: string;
  reload: () => void;
}

/** Loads something now and when `inputs` change, and again every `everyMs` while the page is seen. */
export function useLoad<T>(load: () => Promise<T>, inputs: unknown[], options: { everyMs?: number; wording?: Wording } = {}): Loaded<T> {
  const [state, setState] = useState<{ value?: T; error?: string; inputs?: unknown[] }>({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    let wanted = true;
    let timer: number | undefined;
    const run = async (first: boolean) => {
      if (first || !document.hidden) {
        const loaded = await load().then(
          (value) => ({ value }),
          (error: unknown) => ({ error: explain(error, options.wording) }),
        );
        if (wanted) setState({ ...loaded, inputs });
      }
      if (wanted && options.everyMs) timer = window.setTimeout(() => void run(false), options.everyMs);
    };
    void run(true);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [...inputs, round]);
  // What needed a connection is tried again when there is one.
  useEffect(() => {
    if (state.error && !offline.value) setRound((n) => n + 1);
  }, [offline.value]);
  const current = state.inputs?.every((input, i) => Object.is(input, inputs[i]));
  return { ...(current && { value: state.value, error: state.error }), reload: () => setRound((n) => n + 1) };
}

/** The server's clock in Unix milliseconds. The component is redrawn every `everyMs`, or with 0 not at all. */
export function useNow(everyMs: number): number {
  const [, tick] = useState(0);
  useEffect(() => {
    if (!everyMs) return;
    const timer = setInterval(() => tick((n) => n + 1), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return server().clock.now();
}
