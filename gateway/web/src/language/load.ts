// A page has one language for as long as it lives. A translation is written over the English objects before any
// screen that imports them is evaluated, so a screen may keep words in constants.
import translations, { type Part } from 'words';
import { recall } from '../state/device';
import { resolve, type Language } from './languages';

/** What this device asked for when the page was opened. */
export const wanted = resolve(recall('language'), navigator.languages);

/** What the page is in: English, if what was wanted could not be fetched. */
export let language: Language = 'en';

async function translate(part: Part): Promise<void> {
  for (const [english, translated] of (await part()).default) {
    for (const [name, words] of Object.entries(english)) Object.assign(words, translated[name]);
  }
}

export async function loadFirstWords(): Promise<void> {
  const first = translations[wanted]?.first;
  if (!first) return;
  await translate(first);
  document.documentElement.lang = language = wanted;
}

let later: Promise<void> | undefined;

/** The words of every screen but the first. */
export async function loadLaterWords(): Promise<void> {
  const part = translations[language]?.later;
  if (part) await (later ??= translate(part));
}
