// Compares a translation with the English. Types cannot: they allow a function that ignores its arguments,
// a shorter list, a missing key of a Record<string, string>, and text that was never translated.

type Template = (...values: unknown[]) => unknown;

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

/** Five words or more. Fewer may be a name, or the same in both languages. */
const isSentence = (text: string) => (text.match(/[A-Za-z]{2,}/g) ?? []).length >= 5;

/** What a translation lacks, each as a line that names the place. */
export function shortfalls(english: unknown, translated: unknown, place: string): string[] {
  if (translated === undefined) return [`${place} is missing`];
  if (typeof english !== typeof translated) return [`${place} should be of type ${typeof english}`];
  if (typeof english === 'function') return templateShortfalls(english as Template, translated as Template, place);
  if (isObject(english) && isObject(translated)) {
    const extra = Object.keys(translated).filter((key) => !(key in english));
    const within = Object.keys(english).flatMap((key) => shortfalls(english[key], translated[key], `${place}.${key}`));
    return [...within, ...extra.map((key) => `${place}.${key} is not in the English`)];
  }
  if (typeof english !== 'string' || typeof translated !== 'string') return [];
  if (english && !translated.trim()) return [`${place} is empty`];
  return isSentence(english) && translated.includes(english) ? [`${place} is still in English`] : [];
}

// Values to fill a placeholder with, by the kinds of argument that texts take. The first of each is the usual one.
// The numbers are all plural in English, so that a language without plurals may ignore what only picks a form.
const samples: unknown[][] = [
  [731, 0, 842, 1.7e12],
  ['Ж', 'Щ'],
  [['Ж', 'Щ'], ['Ю', 'Щ'], ['Ж', 'Ю']],
];

function fill(template: Template, values: unknown[]): string | undefined {
  try {
    return JSON.stringify(template(...values));
  } catch {
    return undefined;
  }
}

/** Every way to give `count` arguments a kind each. */
const kindings = (count: number): unknown[][][] => (count === 0 ? [[]] : kindings(count - 1).flatMap((rest) => samples.map((kind) => [...rest, kind])));

/** An argument that changes the English must change the translation. */
function templateShortfalls(english: Template, translated: Template, place: string): string[] {
  const usual = (kinds: unknown[][]) => kinds.map(([first]) => first);
  const kinds = kindings(english.length).find((each) => fill(english, usual(each)) && fill(translated, usual(each)));
  if (!kinds) return translated.length < english.length ? [`${place} lacks placeholder ${translated.length + 1}`] : [];
  const heeds = (template: Template, i: number) =>
    (kinds[i] ?? []).some((value) => fill(template, usual(kinds).with(i, value)) !== fill(template, usual(kinds)));
  // A number that the English prints must be printed, and not only counted by.
  const prints = (template: Template, i: number) => fill(template, usual(kinds).with(i, 842))?.includes('842');
  const lost = kinds.flatMap((_, i) => ((heeds(english, i) && !heeds(translated, i)) || (prints(english, i) && !prints(translated, i)) ? i + 1 : []));
  const text = fill(english, usual(kinds)) ?? '';
  const untranslated = isSentence(text) && text === fill(translated, usual(kinds));
  return [...lost.map((n) => `${place} lacks placeholder ${n}`), ...(untranslated ? [`${place} is still in English`] : [])];
}
