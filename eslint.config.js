import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import globals from 'globals';
import typescript from 'typescript-eslint';

const WORDS = '/[A-Za-z가-힣]{2}/';
const untranslated = [
  `SvelteElement[kind!='special'] > SvelteText[value=${WORDS}]`,
  `:matches(SvelteIfBlock, SvelteElseBlock, SvelteEachBlock, SvelteSnippetBlock) > SvelteText[value=${WORDS}]`,
  `SvelteAttribute[key.name=/^(title|label|placeholder|alt|aria-label)$/] > SvelteLiteral[value=${WORDS}]`,
].map((selector) => ({ selector, message: 'Words on a screen come from the catalogue: use t().' }));

export default typescript.config(
  { ignores: ['out', 'dist'] },
  js.configs.recommended,
  typescript.configs.recommended,
  svelte.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: {
      eqeqeq: 'error',
      // Each folder adds its worker tasks to one interface, by extending it.
      '@typescript-eslint/no-empty-object-type': ['error', { allowInterfaces: 'always' }],
      'no-eval': 'error',
      'no-new-func': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  { files: ['*.cjs', '.*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  {
    files: ['bin/**', 'scripts/**', 'electron/**', 'src/**'],
    ignores: ['**/*.test.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: 'Identifier[name=/^(rm|cp)Sync$/]',
          message:
            'On Windows, some versions of Node do nothing or abort here if the path has Korean in it. Use node:fs/promises.',
        },
      ],
    },
  },
  {
    files: ['electron/**', 'src/**'],
    ignores: ['src/main/store/**', 'src/main/edits/commit.ts'],
    rules: {
      'no-restricted-properties': [
        'error',
        {
          property: 'setWorking',
          message: 'Change a project through the Editor in src/main/edits/editor.ts.',
        },
      ],
    },
  },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: typescript.parser } },
    rules: { 'no-restricted-syntax': ['error', ...untranslated] },
  },
);
