import assert from 'node:assert/strict';
import { test } from 'node:test';
import { formats } from '../src/language/formats';
import { languages, resolve } from '../src/language/languages';
import type { Translation } from '../src/language/translation';
import { areas, translations } from '../words';
import { shortfalls } from './catalogue';

const read = async (path: string) => ({ ...((await import(`../src/text/${path}`)) as Record<string, unknown>) });

for (const language of translations()) {
  test(`${language} has every area, text and placeholder`, async () => {
    assert(language in languages, `src/language/languages.ts does not list ${language}`);
    const found = [];
    for (const area of areas()) {
      const translated = areas(language).includes(area) ? await read(`${language}/${area}`) : undefined;
      found.push(...shortfalls(await read(area), translated, `${language}/${area}`));
    }
    assert.deepEqual(found, []);
  });
}

test('an area exports only objects, which a translation can be written over', async () => {
  for (const area of areas()) {
    for (const [name, words] of Object.entries(await read(area))) assert.equal(typeof words, 'object', `${name} in ${area}`);
  }
});

test('each kind of shortfall is found', () => {
  const english = {
    title: 'Board',
    lead: 'Pick a clock, and meet an opponent.',
    steps: ['Sell', 'Buy'],
    wins: (name: string, points: number) => `${name} wins ${points} points`,
    side: (white: boolean) => (white ? 'White' : 'Black'),
    versus: (names: string[]) => names.join(' v '),
    waiting: (name: string) => `We are all still waiting for ${name}.`,
  };
  const german: Translation<typeof english> = {
    title: 'Brett',
    lead: 'Wähle eine Bedenkzeit.',
    steps: ['Verkaufen', 'Kaufen'],
    wins: (name, points) => `${points} Punkte für ${name}`,
    side: (white) => (white ? 'Weiß' : 'Schwarz'),
    versus: (names) => names.join(' – '),
    waiting: (name) => `Warten auf ${name}.`,
  };
  const planted: [Partial<typeof german>, string[]][] = [
    [{}, []],
    [{ title: undefined }, ['de.title is missing']],
    [{ title: ' ' }, ['de.title is empty']],
    [{ steps: ['Verkaufen'] }, ['de.steps.1 is missing']],
    [{ steps: ['A', 'B', 'C'] }, ['de.steps.2 is not in the English']],
    [{ lead: english.lead }, ['de.lead is still in English']],
    [{ waiting: english.waiting }, ['de.waiting is still in English']],
    [{ wins: (name) => `${name} gewinnt` }, ['de.wins lacks placeholder 2']],
    [{ wins: (name, points) => `${name}: ${points ? 'Punkte' : 'nichts'}` }, ['de.wins lacks placeholder 2']],
    [{ side: () => 'Weiß' }, ['de.side lacks placeholder 1']],
    [{ versus: () => 'gegen' }, ['de.versus lacks placeholder 1']],
  ];
  for (const [fault, want] of planted) assert.deepEqual(shortfalls(english, { ...german, ...fault }, 'de'), want);
  assert.deepEqual(shortfalls(english, undefined, 'de'), ['de is missing']);
});

test('automatic means the first language of the browser that we have', () => {
  assert.equal(resolve('auto', ['nl-BE', 'fr-BE', 'en']), 'fr');
  assert.equal(resolve('', ['zh-Hans-CN']), 'zh');
  assert.equal(resolve('pl', ['de']), 'pl');
  assert.equal(resolve('constructor', ['ja']), 'en');
});

test('plurals and numbers follow the language', () => {
  const forms = { one: '# żeton', few: '# żetony', many: '# żetonów', other: '# żetonu' };
  assert.deepEqual([1, 22, 12, 1.5].map((n) => formats('pl').plural(n, forms)), ['1 żeton', '22 żetony', '12 żetonów', '1,5 żetonu']);
  assert.equal(formats('de').number(12_345n), '12.345');
  assert.equal(formats('zh').plural(1, { other: '#局' }), '1局');
});
