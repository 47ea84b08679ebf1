// What this browser remembers. Storage can be switched off or full, and then it lasts as long as the page.
import { effect, signal, type Signal } from '@preact/signals';

const unsaved = new Map<string, string>();

export function recall(key: string): string {
  try {
    return unsaved.get(key) ?? localStorage.getItem(`rookery.${key}`) ?? '';
  } catch {
    return '';
  }
}

/** Says whether the value will outlast the page. */
export function remember(key: string, value: string): boolean {
  try {
    localStorage.setItem(`rookery.${key}`, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
  return !unsaved.has(key);
}

/** A value of this tab's own, which outlasts a reload. */
export function keptInTab(key: string): Signal<string> {
  const kept = signal('');
  try {
    kept.value = sessionStorage.getItem(`rookery.${key}`) ?? '';
  } catch {
    return kept;
  }
  effect(() => {
    try {
      sessionStorage.setItem(`rookery.${key}`, kept.value);
    } catch {
      // It is full.
    }
  });
  return kept;
}
