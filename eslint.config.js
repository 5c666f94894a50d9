'use strict';

const js = require('@eslint/js');
const globals = require('globals');

module.exports = [
  { ignores: ['lib/', '.cache/', 'web/dist/', '**/node_modules/'] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'no-eval': 'error',
      'no-implied-eval': 'error',
      'no-new-func': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      // Escaping control characters is this project's daily work.
      'no-control-regex': 'off',
    },
  },
  {
    files: ['**/*.js'],
    languageOptions: { sourceType: 'commonjs', globals: globals['shared-node-browser'] },
  },
  {
    files: ['index.js', 'pair.js', 'codegeneration/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector:
            'CallExpression[callee.name="require"] > Literal[value!=/^(\\.|(antlr4|bson|fastest-levenshtein)$)/]',
          message: 'The library runs in browsers: it requires only its own files and dependencies.',
        },
      ],
    },
  },
  {
    files: ['bin/**', 'scripts/**', 'bench/**', 'test/**', 'web/scripts/**', 'web/test/**'],
    languageOptions: { globals: globals.node },
  },
  { files: ['test/**', 'web/test/**'], languageOptions: { globals: globals.mocha } },
  { files: ['web/**'], languageOptions: { globals: globals.browser } },
  { files: ['web/**/*.js'], languageOptions: { sourceType: 'module' } },
];
