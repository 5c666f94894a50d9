'use strict';

const { TYPE, decode, get, items, tree } = require('../../support/raw-bson');
const { runBatch } = require('../batch');
const { connect } = require('../wire');
const python = require('./python');

async function setup() {
  const { version } = await python.setup();
  return { version: `json_util of ${version}` };
}

const encode = (snippets) =>
  runBatch(
    python.host(),
    snippets.map(({ code }) => ({ json: code })),
  );

async function send(value, uri) {
  const { port, searchParams } = new URL(uri);
  const connection = await connect(Number(port));
  try {
    const client = {
      application: { name: searchParams.get('appName') },
      driver: { name: 'json', version: '1' },
      os: { type: process.platform },
    };
    await connection.command(tree({ hello: 1, client, $db: 'admin' }));
    for (const command of value.type === TYPE.array ? items(value) : [value]) {
      await connection.command(command);
    }
    return { output: '' };
  } catch (error) {
    return { error: error.message };
  } finally {
    connection.close();
  }
}

/** A program is a command, or an array of them, which goes to the server as it is. */
async function run(programs) {
  const parsed = await encode(programs.map(({ text }) => ({ code: text })));
  const results = [];
  for (const [index, { hex, error }] of parsed.entries()) {
    results.push(error ? { error } : await send(get(decode(hex), 'v'), programs[index].uri));
  }
  return results;
}

module.exports = {
  emptyProgram: '[]',
  encode,
  run,
  setup,
  usualImports: '',
  wrap: ({ code }) => code,
};
