/** Each language by its own name. */
export const languages = { en: 'English', pl: 'Polski', fr: 'Français', de: 'Deutsch', es: 'Español', it: 'Italiano', zh: '中文' };

export type Language = keyof typeof languages;

/** The tags by which numbers and dates are written, and moves spoken. */
export const locales: Record<Language, string> = { en: 'en-GB', pl: 'pl-PL', fr: 'fr-FR', de: 'de-DE', es: 'es-ES', it: 'it-IT', zh: 'zh-CN' };

/** The language that a setting means. For "auto" it is the first of the browser's that we have. */
export function resolve(setting: string, preferred: readonly string[]): Language {
  const wanted = [setting, ...preferred].map((tag) => tag.toLowerCase().replace(/-.*/, ''));
  return wanted.find((code): code is Language => Object.hasOwn(languages, code)) ?? 'en';
}
