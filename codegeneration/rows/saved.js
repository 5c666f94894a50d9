'use strict';

// Rows are saved as their code, which is half the size of a pattern and a template, and are worked
// out when first needed.

/** @import { Row, SavedKey, SavedRow } from '../tables' */

const FORMS = /** @type {const} */ (['handles', 'operations', 'legacy', 'models', 'records']);

/**
 * A row's code, if it serves this direction.
 * @param {SavedRow} saved
 * @param {'read' | 'write'} direction
 */
function codeOf(saved, direction) {
  return typeof saved === 'string' ? saved : (saved.code ?? saved[direction]);
}

/**
 * @param {SavedRow} saved
 * @param {'read' | 'write'} direction
 * @returns {Row | undefined}
 */
function rowOf(saved, direction) {
  const code = codeOf(saved, direction);
  if (code === undefined) return undefined;
  return typeof saved === 'string' ? { code } : { ...saved, code };
}

/**
 * @param {SavedKey} saved
 * @returns {Row & { name: string, key: string, isOnlyRead?: boolean }}
 */
function keyRowOf(saved) {
  const row = typeof saved === 'string' ? { name: saved } : saved;
  return { code: '_value', key: row.name, ...row };
}

/**
 * An object with the same keys, whose values are converted when they are first asked for.
 * @template T, U
 * @param {Record<string, T> | undefined} object
 * @param {(value: T, key: string) => U} convert
 * @returns {Record<string, U>}
 */
function lazyValues(object, convert) {
  /** @type {Record<string, U>} */
  const lazy = {};
  for (const key in object) {
    Object.defineProperty(lazy, key, {
      configurable: true,
      enumerable: true,
      get: () => Object.defineProperty(lazy, key, { value: convert(object[key], key) })[key],
    });
  }
  return lazy;
}

module.exports = { FORMS, codeOf, keyRowOf, lazyValues, rowOf };
