'use strict';

/** @import { TranspileResult } from '../types' */
/** @import { Settings } from './arguments' */
/** @import { Input } from './input' */
/** @import { Write } from './output' */
/** @import { Reporter } from './reporter' */

const { transpile } = require('..');
const { isInputFault } = require('./errors');
const { readText } = require('./input');
const { languageNamed, languageOfFile } = require('./languages');

/**
 * @param {TranspileResult} result
 * @param {Settings} settings
 */
function textOf({ text, prelude, code }, { imports }) {
  return imports ? text : [prelude, code].filter(Boolean).join('\n\n');
}

/** @param {string} text */
function looksLikeJsonLines(text) {
  const [first, second = ''] = text.trimStart().split('\n', 2);
  return first.startsWith('{"') && first.trimEnd().endsWith('}') && second.startsWith('{"');
}

/**
 * @param {Input} input
 * @param {Write} write
 * @param {Settings} settings
 * @param {Reporter} reporter
 */
async function convertWhole(input, write, settings, reporter) {
  const source = await readText(input);
  const known = settings.from ?? languageOfFile(input.file ?? '');
  /** @type {(id: string, why: string) => void} */
  const sayChosen = (id, why) =>
    reporter.detail(`Reading ${input.name} as ${languageNamed(id)?.name} (${id}), ${why}.`);
  if (known) sayChosen(known.id, settings.from ? 'as --from says' : 'by its extension');

  let result;
  try {
    result = transpile(source, { ...settings.options, from: known?.id, to: settings.to.id });
  } catch (error) {
    if (!isInputFault(error)) throw error;
    const help = looksLikeJsonLines(source) ? 'For a log or JSON Lines, add --lines.' : undefined;
    throw Object.assign(error, { source, help });
  }
  if (!known) sayChosen(result.from, 'by its text');

  const text = textOf(result, settings);
  if (settings.json) await write(`${JSON.stringify({ ...result, text, file: input.file })}\n`);
  else {
    reporter.warnings(result.warnings, { name: input.name, source });
    await write(text.endsWith('\n') ? text : `${text}\n`);
  }
}

module.exports = { convertWhole, textOf };
