'use strict';

const { execFileSync } = require('node:child_process');
const { expect } = require('chai');
const { transpile } = require('..');
const { errorOf, ids, isChosen } = require('./support/checks');

const MIB = 1024 * 1024;
const languages = ids.filter((id) => isChosen(id));
const nested = (depth, open, close) => `${open.repeat(depth)}1${close.repeat(depth)}`;
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join('\n');

/** It may be converted or refused, but not by running out of stack. */
function expectOrderly(source, from) {
  try {
    transpile(source, { from, to: 'json' });
  } catch (error) {
    expect(error.cause, `${source.slice(0, 30)}: ${error.message}`).to.equal(undefined);
    expect(error.code).to.match(/^E_BSONTRANSPILERS_(?!INTERNAL)/);
  }
}

describe('limits', () => {
  for (const id of languages) {
    it(`${id} writes and reads 200 levels`, () => {
      for (const source of [
        nested(200, '{"a": ', '}'),
        nested(200, '[', ']'),
        nested(100, '{"b": 0, "1": [', ']}'),
      ]) {
        const { text } = transpile(source, { from: 'json', to: id });
        const options = { to: 'json', width: Infinity };
        expect(transpile(text, { from: id, ...options }).text).to.equal(
          transpile(source, { from: 'json', ...options }).text,
        );
      }
    });

    it(`${id} refuses more than 4 MiB`, () => {
      expect(
        errorOf(() => transpile(' '.repeat(4 * MIB + 1), { from: id, to: 'json' })).code,
      ).to.equal('E_BSONTRANSPILERS_RANGE');
    });

    it(`${id} stays orderly on anything repeated`, () => {
      const units = [
        '(',
        '[',
        '{',
        '-',
        '- ',
        '!',
        '1 + ',
        '2 ** ',
        'a.',
        'a().',
        'a(',
        'a[0]',
        '.a(1)',
        'a = ',
        'a => ',
        'a ? 1 : ',
        'a && ',
        'if (a) ',
        'new ',
        '`${',
        '"#{',
        '/*',
        '"',
        "'a' ",
        'a<',
        '\\',
        '<<A\n',
        ' ',
      ];
      for (const unit of units) {
        expectOrderly(`${unit.repeat(20_000)}1`, id);
        expectOrderly(`a${unit.repeat(20_000)}`, id);
      }
      for (const [open, close] of ['()', '[]', '{}']) expectOrderly(nested(600, open, close), id);
    }).timeout(60_000);
  }

  const EXPLOSIONS = [
    ['json', nested(201, '[', ']')],
    ['shell', `const a0 = [1];\n${times(60, (i) => `const a${i + 1} = [a${i}, a${i}];`)}`],
    ['shell', `const a0 = [1];\n${times(60, (i) => `const a${i + 1} = [...a${i}, ...a${i}];`)}`],
    ['shell', `const a0 = 'x';\n${times(60, (i) => `const a${i + 1} = a${i} + a${i};`)}`],
    ['shell', `const a0 = 1;\n${times(300, (i) => `const a${i + 1} = [a${i}];`)}`],
    ['shell', 'const a = {}; a.self = a; a'],
    ['shell', "'x'.repeat(1e9)"],
    ['shell', '9n ** 9n ** 9n'],
    ['shell', `JSON.parse('${nested(5000, '[', ']')}')`],
    ['python', '9 ** 9 ** 9'],
    ['python', '1 << 10 ** 10'],
    ['python', '[[0] * 2000] * 2000'],
    ['python', 'list(range(10 ** 9))'],
    ['python', `a0 = 3\n${times(60, (i) => `a${i + 1} = a${i} * a${i}`)}`],
  ];
  for (const [from, source] of EXPLOSIONS) {
    it(`refuses ${source.replace(/\s+/g, ' ').slice(0, 60)}`, () => {
      const error = errorOf(() => transpile(source, { from, to: 'json' }));
      expect(error.code, error.message).to.equal('E_BSONTRANSPILERS_RANGE');
      expect(error.cause).to.equal(undefined);
    });
  }

  it('converts 4 MiB in a heap of 512 MB', () => {
    const script = `
      const { transpile } = require(${JSON.stringify(require.resolve('..'))});
      for (const item of ['1,',  "{ _id: ObjectId('65f1c0de8a4b2d0019e7a001'), név: 'é' },"]) {
        const source = '[' + item.repeat((${4 * MIB} - 2) / item.length) + ']';
        console.log(transpile(source, { from: 'shell', to: 'python' }).code.length > source.length);
      }`;
    expect(
      execFileSync(process.execPath, ['--max-old-space-size=512', '-e', script], {
        encoding: 'utf8',
      }),
    ).to.equal('true\ntrue\n');
  }).timeout(180_000);
});
