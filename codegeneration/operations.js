'use strict';

/**
 * symbols/operations.yaml, compiled. Arguments and options map to the names of their types.
 * @typedef {object} Declaration
 * @property {Record<string, string>} args
 * @property {Record<string, string>} options
 * @property {string} [result]
 * @property {string} [on]
 *
 * @type {{
 *   types: Record<string, string[] | null>,
 *   defaults: Record<string, unknown>,
 *   operations: Record<string, Declaration>,
 *   models: Record<string, Declaration>,
 * }}
 */
const DECLARED = /** @type {any} */ (require('../lib/symbols/operations.json'));

/** @param {import('./nodes').Operation | import('./nodes').Model} request */
function declarationOf(request) {
  return DECLARED[request.kind === 'Model' ? 'models' : 'operations'][request.name];
}

module.exports = { DECLARED, declarationOf };
