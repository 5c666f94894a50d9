'use strict';

// Each job is `{ text }`: a script over mongosh's own BSON helpers, whose last expression is the value.

const fs = require('node:fs');
const vm = require('node:vm');
const { constructShellBson } = require('@mongosh/shell-bson');
const { BSON } = require('mongodb');
const { MARK } = require('../batch');

const helpers = constructShellBson({ bsonLibrary: BSON, printWarning() {} });
const report = (result) => console.log(MARK + JSON.stringify(result));

function encode(text) {
  const v = vm.runInNewContext(text, { ...helpers, Buffer });
  const bytes = BSON.serialize({ v }, { ignoreUndefined: false, serializeFunctions: true });
  return Buffer.from(bytes).toString('hex');
}

report({});
for (const { text } of JSON.parse(fs.readFileSync(process.argv.at(-1), 'utf8'))) {
  try {
    report({ hex: encode(text) });
  } catch (error) {
    report({ error: String(error) });
  }
}
