'use strict';

// Finds the language of a text by reading it as each, so that no reading is passed over in silence.

/** @import { TranspileOptions } from '../types' */
/** @import { Registration } from './languages' */
/** @import { Node, Script } from './nodes' */

const { BsonTranspilersError, ERRORS } = require('./errors');
const { LANGUAGES } = require('./languages');
const { isNumber } = require('./nodes');
const { sameMeaning } = require('./same');

/**
 * @typedef {object} Reading
 * @property {Registration} language
 * @property {Script} [script]
 * @property {InstanceType<typeof BsonTranspilersError>} [error]
 * @property {number} doubts How much it has to assume: names it does not know, and likely slips.
 */

/** Warnings that suggest the text was not written in this language. */
const DOUBTFUL = /_(EXTENDED_JSON|COLLECTION_NAME|INTENT)$/;

/**
 * @param {Registration} language
 * @param {string} text
 * @param {TranspileOptions} options
 * @returns {Reading}
 */
function readAs(language, text, options) {
  const { Visitor } = /** @type {NonNullable<Registration['reader']>} */ (language.reader)();
  try {
    const visitor = new Visitor(text, { ...options, variables: true, program: false });
    const script = visitor.read();
    const doubtful = visitor.diagnostics.warnings.filter(({ code }) => DOUBTFUL.test(code));
    return { language, script, doubts: script.variables.length + doubtful.length };
  } catch (error) {
    if (!(error instanceof BsonTranspilersError) || error instanceof ERRORS.Range) throw error;
    return { language, error, doubts: Infinity };
  }
}

/** @type {(a: Node, b: Node) => boolean | undefined} */
const butForWidth = (a, b) =>
  isNumber(a) && isNumber(b)
    ? a.value <= b.value && a.value >= b.value
      ? true
      : undefined
    : undefined;

/**
 * The likeliest language of a text that none can read, so that its error is the one shown.
 * @param {Reading[]} readings
 * @param {(language: Registration) => boolean} looksLike
 */
function leastWrong(readings, looksLike) {
  /** @type {(reading: Reading) => number[]} */
  const rank = ({ language, error }) => [
    Number(looksLike(language)),
    Number(!(error instanceof ERRORS.Syntax)),
    error?.line ?? 0,
    error?.column ?? 0,
  ];
  /** @type {(a: Reading, b: Reading) => boolean} */
  const beats = (a, b) =>
    (rank(a)
      .map((value, i) => value - rank(b)[i])
      .find(Boolean) ?? 0) > 0;
  return readings.reduce((best, each) => (beats(each, best) ? each : best)).language;
}

/**
 * @param {string} text
 * @param {TranspileOptions} options
 * @returns {Registration}
 */
function detect(text, options) {
  const start = text.slice(0, 20_000);
  const looksLike = (/** @type {Registration} */ { signs }) => !!signs?.test(start);
  const json = /** @type {Registration} */ (LANGUAGES.find(({ isData }) => isData));
  const asData = readAs(json, text, options);
  // JSON is also code in several languages, but only in the shell do people write it that way.
  if (asData.script) {
    const asCode = asData.script.value && readAs(LANGUAGES[0], text, options);
    if (asCode && asCode.doubts === 0 && differ(asData, asCode)) refuseBoth(asData, asCode);
    return json;
  }

  /** @type {Reading[]} */
  const failed = [];
  /** @type {Reading | undefined} */
  let chosen;
  /** @type {Reading | undefined} */
  let rival;
  for (const language of LANGUAGES) {
    const reading = language === json ? asData : readAs(language, text, options);
    if (reading.error) failed.push(reading);
    else if (!chosen || reading.doubts < chosen.doubts) [chosen, rival] = [reading, undefined];
    else if (reading.doubts === chosen.doubts && differ(chosen, reading)) {
      rival ??= reading;
    }
  }
  // A fault in one language's code must not make it another's, with its names taken for variables.
  const isDoubtful = !chosen || (chosen.doubts > 0 && !looksLike(chosen.language));
  if (!chosen || (isDoubtful && failed.some(({ language }) => looksLike(language)))) {
    return leastWrong(failed, looksLike);
  }
  return rival ? refuseBoth(chosen, rival) : chosen.language;
}

/** @type {(a: Reading, b: Reading) => boolean} */
function differ(a, b) {
  return !sameMeaning(a.script, b.script, butForWidth);
}

/** @type {(a: Reading, b: Reading) => never} */
function refuseBoth({ language: first }, { language: second }) {
  const message = `This text can be read as ${first.name} or as ${second.name}, and they send different queries.`;
  throw new ERRORS.Argument(`${message} Say which it is: from ${first.id} or from ${second.id}.`);
}

module.exports = { detect };
