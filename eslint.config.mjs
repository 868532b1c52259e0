import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  { ignores: ['build/', 'dist/', 'wasm/generated/'] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: { eqeqeq: ['error', 'smart'], 'prefer-const': 'error', 'no-eval': 'error', 'max-lines': ['error', 450] },
  },
  {
    files: ['**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  },
  {
    files: ['wasm/**'],
    rules: {
      'no-restricted-imports': ['error', { patterns: [{ regex: '^ledgenav', message: 'Import the source file.' }] }],
    },
  },
  {
    files: ['web/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ group: ['**/wasm/**'], message: "The viewer uses the package's public API only." }] },
      ],
    },
  },
);
