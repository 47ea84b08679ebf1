import { useState } from 'preact/hooks';
import { playerId } from '../state/session';

const maxKept = 50;
const kept = new Map<string, unknown>();

/** State that is still there when the player comes back to this address, until the page is reloaded. */
export function useKept<T>(name: string, initial: T): [T, (value: T) => void] {
  const [key] = useState(`${playerId.peek()} ${location.pathname} ${name}`);
  const [value, setValue] = useState(kept.has(key) ? (kept.get(key) as T) : initial);
  const keep = (next: T) => {
    kept.delete(key);
    kept.set(key, next);
    if (kept.size > maxKept) kept.delete(kept.keys().next().value ?? '');
    setValue(next);
  };
  return [value, keep];
}
