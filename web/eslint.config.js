// Run from the repository's root, since it covers the package and the exported page too.
import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default [
  js.configs.recommended,
  ...typescript.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: 'error', 'prefer-const': 'error' } },
  { files: ['**/test/**', 'benches/**', 'tests/**'], languageOptions: { globals: globals.node } },
];
