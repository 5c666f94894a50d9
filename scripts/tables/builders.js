'use strict';

/** @import { Builder, BuilderHole, Shape } from '../../codegeneration/builders/expand' */
/** @import { Row } from './source' */

const { byHole, rowsOf } = require('./source');
const { templateOf } = require('./templates');

/**
 * @param {any} source A row's `is`, or part of it.
 * @param {Record<string, BuilderHole>} holes
 * @returns {Shape}
 */
function shapeOf(source, holes) {
  // `_id` is a key unless the row has such a hole.
  const holeIn = (/** @type {unknown} */ text) =>
    typeof text === 'string' && text[0] === '_' && Object.hasOwn(holes, text.slice(1))
      ? text.slice(1)
      : undefined;
  const hole = holeIn(source);
  if (hole) return { hole };
  if (typeof source === 'string' && source[0] === '_')
    throw new Error(`The code has no hole ${source}.`);
  if (Array.isArray(source)) return { items: source.map((item) => shapeOf(item, holes)) };
  if (source === null || typeof source !== 'object') return { plain: source };
  const entries = Object.entries(source).map(([key, value]) => {
    if (key.startsWith('...'))
      return { spread: /** @type {{ hole: string }} */ (shapeOf(value, holes)).hole };
    const keyHole = holeIn(key);
    return { ...(keyHole ? { keyHole } : { key }), value: shapeOf(value, holes) };
  });
  return { entries };
}

/**
 * @param {any} table
 * @param {Record<string, any>} accepted What each hole accepts.
 * @returns {{ row: Row, builder: Builder, accepts: Record<string, string[] | null> }[]}
 */
function builderRows(table, accepted) {
  return Object.entries(table.builders ?? {}).flatMap(([role, entry]) =>
    rowsOf(entry).map((row) => {
      /** @type {Record<string, BuilderHole>} */
      const holes = {};
      /** @type {Record<string, string[] | null>} */
      const accepts = {};
      for (const { hole, optional, variadic } of templateOf(row.code, {}).slots) {
        const base = hole.replace(/\d$/, '');
        const inner =
          row.roles?.[hole] ?? (base in table.builders || base === 'pipeline' ? base : undefined);
        const isPlain = inner && table.roles?.[inner]?.plain;
        const usual =
          inner === 'pipeline'
            ? ['Array']
            : inner
              ? [isPlain ? 'Document' : inner]
              : (accepted[hole] ?? accepted[base]);
        const kinds = byHole(row.takes)?.[hole] ?? usual;
        const exact = [row.exact].flat().includes(hole) || undefined;
        holes[hole] = {
          role: inner,
          kinds: inner ? undefined : kinds,
          cast: row.casts?.[hole],
          optional,
          variadic,
          exact,
        };
        accepts[hole] = kinds && variadic ? [...kinds, 'Array'] : (kinds ?? null);
      }
      try {
        if (row.is === undefined && !row.hook) throw new Error('A builder needs `is` or `hook`.');
        const is = row.is === undefined ? undefined : shapeOf(row.is, holes);
        const { merge, order } = { ...table.roles?.[role], ...row };
        return {
          row,
          accepts,
          builder: { role, holes, is, hook: row.hook, conjoins: row.conjoins, merge, order },
        };
      } catch (cause) {
        throw new Error(`In the row ${row.code}: ${/** @type {Error} */ (cause).message}`, {
          cause,
        });
      }
    }),
  );
}

module.exports = { builderRows };
