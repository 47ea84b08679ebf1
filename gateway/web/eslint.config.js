import js from '@eslint/js';
import ts from 'typescript-eslint';

const uncatalogued = 'Text that a player reads belongs in src/text.';
const markup = { selector: 'JSXAttribute[name.name="dangerouslySetInnerHTML"]', message: 'Names stay text.' };

export default ts.config(
  { ignores: ['built', 'dist', 'client/dist', 'client/src/gen'] },
  js.configs.recommended,
  {
    files: ['**/*.ts', '**/*.tsx'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: 'error',
      // French needs no-break spaces.
      'no-irregular-whitespace': ['error', { skipTemplates: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
      '@typescript-eslint/no-floating-promises': [
        'error',
        { allowForKnownSafeCalls: [{ from: 'package', package: 'node:test', name: ['test', 'describe', 'it'] }] },
      ],
    },
  },
  {
    files: ['src/**/*.tsx'],
    rules: {
      'no-restricted-syntax': [
        'error',
        { selector: 'JSXText[value=/[A-Za-z]/]', message: uncatalogued },
        { selector: 'JSXAttribute[name.name=/^(aria-label|title|label|placeholder|alt)$/] > Literal[value=/[A-Za-z]/]', message: uncatalogued },
        markup,
      ],
    },
  },
  {
    files: ['console/**/*.tsx'],
    rules: { 'no-restricted-syntax': ['error', markup] },
  },
  {
    files: ['src/**'],
    rules: { 'no-restricted-imports': ['error', { patterns: [{ group: ['@admin/*', '**/console/*'], message: 'Players do not download the console.' }] }] },
  },
  {
    files: ['client/src/**'],
    rules: {
      'no-restricted-globals': ['error', 'window', 'document', 'location', 'localStorage'],
      'no-restricted-imports': ['error', { patterns: [{ group: ['../*', '*preact*'], message: 'The client package stands alone.' }] }],
    },
  },
);
