import { BsonTranspilersArgumentError, BsonTranspilersError, transpile } from 'bson-transpilers';

/**
 * Lines count from 1 and columns from 0. A problem with no line is not about a place in the source.
 * @typedef {object} Problem
 * @property {'error' | 'warning'} severity
 * @property {string} message
 * @property {number} [line]
 * @property {number} [column]
 * @property {number} [endLine]
 * @property {number} [endColumn]
 *
 * @typedef {{ text: string, withoutImports: string, from: string, to: string }} Output
 * @typedef {{ output?: Output, problems: Problem[] }} Outcome
 * @typedef {{ source: string, options: import('bson-transpilers').TranspileOptions }} Job
 */

const STAND_IN_COLLECTION = 'items';

/**
 * A program needs a collection, which a bare filter or pipeline does not name. One is supplied only
 * once the library has refused, since it would also rename the `orders` of `orders.find()`.
 * @param {Job} job
 */
function transpileOnSomeCollection({ source, options }) {
  try {
    return { result: transpile(source, options), notes: [] };
  } catch (error) {
    const curable = error instanceof BsonTranspilersArgumentError;
    if (!curable || !options.program || options.collection) throw error;
    return {
      result: transpile(source, { ...options, collection: STAND_IN_COLLECTION }),
      notes: [{ message: `No collection is named, so the program uses '${STAND_IN_COLLECTION}'.` }],
    };
  }
}

/**
 * Calls the library, and gives plain data that can leave a worker.
 * @param {Job} job
 * @returns {Outcome}
 */
export function convert(job) {
  try {
    const { result, notes } = transpileOnSomeCollection(job);
    const { text, prelude, code, from, warnings } = result;
    const withoutImports = prelude ? `${prelude}\n\n${code}` : code;
    return {
      output: { text, withoutImports, from, to: job.options.to },
      problems: [...notes, ...warnings].map((warning) => ({ ...warning, severity: 'warning' })),
    };
  } catch (error) {
    if (!(error instanceof BsonTranspilersError)) throw error;
    const { message, line, column, endLine, endColumn } = error;
    const aboutWholeInput = endLine === 1 && endColumn === 0;
    const place = aboutWholeInput ? {} : { line, column, endLine, endColumn };
    return { problems: [{ severity: 'error', message, ...place }] };
  }
}
