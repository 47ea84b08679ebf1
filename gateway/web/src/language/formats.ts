import { locales, type Language } from './languages';

type Amount = number | bigint;
/** A word's forms, by the plural categories of its language. */
type Forms = Partial<Record<Intl.LDMLPluralRule, string>> & { other: string };

function lazily<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

/** How a language writes numbers, dates and lists. */
export function formats(language: Language) {
  const locale = locales[language];
  const numbers = lazily(() => new Intl.NumberFormat(locale, { maximumFractionDigits: 2 }));
  const percents = lazily(() => new Intl.NumberFormat(locale, { style: 'percent', maximumFractionDigits: 1 }));
  const moments = lazily(() => new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeStyle: 'short' }));
  const days = lazily(() => new Intl.DateTimeFormat(locale, { dateStyle: 'full' }));
  const months = lazily(() => new Intl.DateTimeFormat(locale, { month: 'long', timeZone: 'UTC' }));
  const lists = lazily(() => new Intl.ListFormat(locale));
  const rules = lazily(() => new Intl.PluralRules(locale));

  const number = (n: Amount) => numbers().format(n);
  const plural = (n: Amount, forms: Forms) => forms[rules().select(Number(n))] ?? forms.other;
  return {
    /** With two decimals at most. */
    number,
    /** Of a part from 0 to 1, with one decimal at most. */
    percent: (part: number) => percents().format(part),
    moment: (ms: Amount) => moments().format(Number(ms)),
    day: (ms: number) => days().format(ms),
    /** Of "2006-11-27", "2006-11" or "2006". */
    date(iso: string) {
      const [, month, day] = iso.split('-');
      return new Date(iso).toLocaleDateString(locale, { year: 'numeric', month: month ? 'long' : undefined, day: day ? 'numeric' : undefined, timeZone: 'UTC' });
    },
    /** January is 0. */
    month: (month: number) => months().format(Date.UTC(2000, month)),
    list: (items: string[]) => lists().format(items),
    /** The form that goes with a number, which takes the place of any `#` in it. */
    plural: (n: Amount, forms: Forms) => plural(n, forms).replace('#', number(n)),
  };
}
