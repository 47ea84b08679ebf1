// What this browser remembers. Storage can be switched off or full, and then it lasts as long as the page.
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
