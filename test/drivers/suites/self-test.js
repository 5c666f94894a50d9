'use strict';

// Shows that the harness can fail, by giving it code that is known to be wrong.

const { hexOfExtendedJson } = require('../../support/cases');
const { parseCommands } = require('../../support/commands');
const { parseExtendedJson } = require('../../support/extended-json');
const { statements, values } = require('../kinds');
const { Batches, Proof } = require('../proof');

const BROKEN = '((( broken';
const value = (ejson) => ({ sent: hexOfExtendedJson(ejson) });

/** Runs `trials`, which are `[name, job, expected, verdict]`, in each language. */
async function expectVerdicts(context, kind, trialsOf) {
  const batches = new Batches();
  const planned = [];
  for (const language of context.selected) {
    const runner = await context.runnerOf(language).catch(() => undefined);
    for (const [name, job, ...rest] of runner ? trialsOf(runner) : []) {
      planned.push([`self-test of ${language}: ${name}`, batches.add(language, job), ...rest]);
    }
  }
  await batches.run(kind, context);
  for (const [name, job, expected, wanted] of planned) {
    const { verdict, detail } = await new Proof(context, kind).judge(expected, job.result, {});
    if (verdict !== 'not run')
      context.report.check(name, verdict !== wanted && `It was judged ${verdict}. ${detail ?? ''}`);
  }
}

function selfTestValues(context) {
  const snippet = (code) => ({ imports: '', prelude: '', code });
  return expectVerdicts(context, values, () => [
    ['a broken snippet', snippet(BROKEN), value('1'), 'failed'],
    ['an int32 for an int64', snippet('1'), value('{ "$numberLong": "1" }'), 'failed'],
    ['a right snippet beside them', snippet('1'), value('1'), 'exact'],
  ]);
}

function selfTestStatements(context) {
  const find = { sent: parseCommands('{ "find": "orders", "$db": "shop" }') };
  return expectVerdicts(context, statements, (runner) => {
    const idle = statements.sourceJob(runner, { source: runner.emptyProgram ?? '' });
    return [
      ['a broken program', { ...idle, text: `${idle.text}\n${BROKEN}` }, { sent: [] }, 'failed'],
      ['a program that leaves out its find', idle, find, 'failed'],
      ['a program that rightly sends nothing', idle, { sent: [] }, 'exact'],
    ];
  });
}

async function selfTestBuilders(context) {
  const proof = new Proof(context, values);
  const range = '{ "a": { "$gt": 1, "$lt": 5 } }';
  const inOneItem = '{ "a": { "$elemMatch": { "$gt": 1, "$lt": 5 } } }';
  const split = '[{ "a": { "$gt": 1 } }, { "a": { "$lt": 5 } }]';
  for (const [name, expected, actual, wanted] of [
    ['an explicit AND', range, `{ "$and": ${split} }`, 'equivalent'],
    ['an OR for an AND', range, `{ "$or": ${split} }`, 'failed'],
    ['fields in another order', '{ "a": 1, "b": 2 }', '{ "b": 2, "a": 1 }', 'failed'],
    [
      'an AND that the server does not take',
      inOneItem,
      '{ "a": { "$elemMatch": { "$and": [{ "$gt": 1 }, { "$lt": 5 }] } } }',
      'failed',
    ],
    [
      'an AND in place of a document',
      '{ "a": { "b": 1, "c": 2 } }',
      '{ "a": { "$and": [{ "b": 1 }, { "c": 2 }] } }',
      'failed',
    ],
  ]) {
    const { verdict } = await proof.judge(value(expected), value(actual), { builders: true });
    if (verdict !== 'not run')
      context.report.check(`self-test: ${name}`, verdict !== wanted && `It was judged ${verdict}.`);
  }
  // Only an array with items on both sides of the range tells these two apart.
  const { error, notRun } = await proof.compareSelections(
    ['{ "a": { "$gt": 1, "$lt": 5, "$type": "array" } }', inOneItem].map(parseExtendedJson),
  );
  if (!notRun)
    context.report.check('self-test: the sample documents', !error && 'They tell nothing apart.');
  proof.close();
}

module.exports = { selfTestBuilders, selfTestStatements, selfTestValues };
