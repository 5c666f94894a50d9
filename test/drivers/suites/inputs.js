'use strict';

// The cases that the suites prove. One marked `recorded` has an expectation that needs no new run.

const fs = require('node:fs');
const path = require('node:path');
const fc = require('fast-check');
const { bsonDocument, bsonValue, largeValues } = require('../../support/arbitraries');
const projectCases = require('../../support/cases');
const { decode, encode, make } = require('../../support/raw-bson');
const { ROOT } = require('../support');
const queries = require('./queries');

const SHARED = path.join(ROOT, '..', 'shared');
const CORPUS = path.join(SHARED, 'bson-corpus');
const TABLE_CASES = path.join(ROOT, 'test', 'support', 'table-cases.js');

const tableCases = () => (fs.existsSync(TABLE_CASES) ? require(TABLE_CASES) : undefined);

const named = (prefix, cases, defaults) =>
  (cases ?? []).map((item, index) => ({
    ...defaults,
    ...item,
    id: `${prefix}/${item.id ?? index + 1}`,
  }));

function sharedCases(name) {
  const file = path.join(SHARED, 'cases', name);
  if (!fs.existsSync(file)) return [];
  const lines = fs.readFileSync(file, 'utf8').split('\n').filter(Boolean);
  return named(
    'shared',
    lines.map((line) => JSON.parse(line)),
    { recorded: true },
  );
}

/** `read(test, file)` for each test of one section of the BSON specification's corpus. */
function fromCorpus(section, read) {
  if (!fs.existsSync(CORPUS)) return [];
  return fs
    .readdirSync(CORPUS)
    .filter((name) => name.endsWith('.json'))
    .flatMap((name) => {
      const tests = JSON.parse(fs.readFileSync(path.join(CORPUS, name), 'utf8'))[section] ?? [];
      return tests.flatMap((test) =>
        read(test, name).map((item) => ({
          id: `corpus/${name}: ${test.description}`,
          from: 'json',
          recorded: true,
          ...item,
        })),
      );
    });
}

const corpusValues = () =>
  fromCorpus('valid', (test) => {
    const hex = encode(make.document([['v', decode(test.canonical_bson)]])).toString('hex');
    // Text that cannot give the bytes back is held to what it says: relaxed numbers lose their type.
    const exact = (source) => (test.lossy ? { source, ejson: source } : { source, hex });
    const relaxed = test.relaxed_extjson
      ? [{ source: test.relaxed_extjson, ejson: test.relaxed_extjson }]
      : [];
    return [
      ...[test.canonical_extjson, test.degenerate_extjson].filter(Boolean).map(exact),
      ...relaxed,
    ];
  });

const corpusErrors = () =>
  fromCorpus('parseErrors', ({ string }, name) => {
    if (name.startsWith('decimal128'))
      return [{ source: JSON.stringify({ d: { $numberDecimal: string } }) }];
    // Older tools write a date as a bare number, and people still paste it.
    return /"\$date"\s*:\s*\d/.test(string) ? [] : [{ source: string }];
  });

function generatedValues({ runs, seed }) {
  const samples = fc.sample(fc.oneof({ weight: 4, arbitrary: bsonDocument }, bsonValue), {
    numRuns: runs,
    seed,
  });
  return [...named('random', samples), ...named('large', largeValues())].map(
    ({ id, ejson, hex }) => ({
      id,
      from: 'json',
      source: ejson,
      hex,
      recorded: true,
    }),
  );
}

const randomQueries = ({ runs, seed }) =>
  Object.entries(queries).flatMap(([name, arbitrary]) => {
    const sources = fc.sample(arbitrary, { numRuns: runs, seed });
    return named(
      `random-${name}`,
      sources.map((source) => ({ source })),
      { from: 'shell', random: true },
    );
  });

/** The value cases that people and tables wrote; table rows only for `languages`. */
const valueCases = (languages) => [
  ...projectCases.valueCases(),
  ...sharedCases('values.jsonl'),
  ...languages.flatMap((from) => named(`table/${from}`, tableCases()?.valueCases(from), { from })),
];

const statementCases = () => [
  ...projectCases.statementCases(),
  ...sharedCases('statements.jsonl'),
  ...named('table', tableCases()?.statementCases(), { from: 'shell' }),
];

module.exports = {
  corpusErrors,
  corpusValues,
  generatedValues,
  randomQueries,
  statementCases,
  valueCases,
};
