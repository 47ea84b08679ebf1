import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';

// The build rewrites newer syntax for its targets, but cannot supply these.
const notInFirefox115 = /:has\(|\dr?lh\b|@starting-style|field-sizing|text-wrap:/g;

test('the style sheets use nothing that Firefox 115 lacks', () => {
  const found = readdirSync('src/style').flatMap((name) => readFileSync(`src/style/${name}`, 'utf8').match(notInFirefox115)?.map((what) => `${name}: ${what}`) ?? []);
  assert.deepEqual(found, []);
});
