'use strict';

// Each job is `{ extension, text, encode }`: a module that is a program, or that exports a value.

const fs = require('node:fs');
const path = require('node:path');
const { pathToFileURL } = require('node:url');
const { BSON } = require('mongodb');
const { MARK } = require('../batch');

const report = (result) =>
  new Promise((done) => process.stdout.write(`${MARK}${JSON.stringify(result)}\n`, done));

function load({ extension, text }, index) {
  const file = path.resolve(`job-${index}.${extension}`);
  fs.writeFileSync(file, text);
  return import(pathToFileURL(file).href);
}

async function encode(job, index) {
  const { default: v } = await load(job, index);
  // The driver, unlike bson by itself, sends undefined as null.
  return { hex: Buffer.from(BSON.serialize({ v }, { ignoreUndefined: false })).toString('hex') };
}

/** A program is over when Node.js would exit, which may be long after its last line. */
function run(job, index) {
  return new Promise((resolve) => {
    let loaded = false;
    let error;
    let timer;
    const finish = (result) => {
      for (const event of ['beforeExit', 'uncaughtException']) process.removeAllListeners(event);
      clearTimeout(timer);
      process.exitCode = 0;
      // The event loop is empty now, and must turn again for the next program to start.
      setImmediate(resolve, result);
    };
    const fail = (thrown) => {
      error ??= String(thrown);
      // A client that was left open would keep every later program from ending.
      timer ??= setTimeout(finish, 300, { error, restart: true }).unref();
    };
    process.on('uncaughtException', fail);
    process.on('beforeExit', () => {
      if (process.exitCode) error ??= `Exit code ${process.exitCode}`;
      if (!loaded) error ??= 'An await never settled';
      finish(error ? { error } : {});
    });
    load(job, index).then(() => (loaded = true), fail);
  });
}

async function main() {
  const jobs = JSON.parse(fs.readFileSync(process.argv.at(-1), 'utf8'));
  const globals = new Set(Object.keys(globalThis));
  await report({});
  for (const [index, job] of jobs.entries()) {
    const result = job.encode
      ? await encode(job, index).catch((error) => ({ error: String(error) }))
      : await run(job, index);
    await report(result);
    if (result.restart) process.exit();
    for (const name of Object.keys(globalThis)) if (!globals.has(name)) delete globalThis[name];
  }
}

main();
