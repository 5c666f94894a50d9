'use strict';

/** @import { Builder, BuilderHole, Shape } from './expand' */
/** @import { Role, Row, SavedTable } from '../tables' */

const { lazyValues } = require('../rows/saved');
const { templateOf } = require('../rows/templates');
const { writeRowOf, writeTableOf, written } = require('../rows/writing');
const { leadOf } = require('./match');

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
 * What a builder row declares, and what each of its holes accepts when it is read.
 * @param {Row} row
 * @param {string} role
 * @param {SavedTable} table
 * @returns {{ builder: Builder, accepts: Record<string, string[] | null> }}
 */
function builderOf(row, role, { builders = {}, roles = {}, holes: accepted }) {
  /** @type {Record<string, BuilderHole>} */
  const holes = {};
  /** @type {Record<string, string[] | null>} */
  const accepts = {};
  for (const { hole, optional, variadic } of templateOf(row.code, {}).slots) {
    const base = hole.replace(/\d$/, '');
    const inner = row.roles?.[hole] ?? (base in builders || base === 'pipeline' ? base : undefined);
    const ofRole = inner === 'pipeline' ? 'Array' : roles[inner]?.plain ? 'Document' : inner;
    const kinds = row.takes?.[hole] ?? (inner ? [ofRole] : (accepted[hole] ?? accepted[base]));
    holes[hole] = {
      role: inner,
      kinds: inner ? undefined : kinds,
      cast: row.casts?.[hole],
      optional,
      variadic,
      exact: [row.exact].flat().includes(hole) || undefined,
    };
    accepts[hole] = kinds && variadic ? [...kinds, 'Array'] : (kinds ?? null);
  }
  if (row.is === undefined && !row.hook) throw new Error('A builder needs `is` or `hook`.');
  const is = row.is === undefined ? undefined : shapeOf(row.is, holes);
  const { merge, order } = { ...roles[role], ...row };
  return {
    accepts,
    builder: { role, holes, is, hook: row.hook, conjoins: row.conjoins, merge, order },
  };
}

/** @type {WeakMap<SavedTable, Record<string, Role>>} */
const known = new WeakMap();

/**
 * The builders that are written, by role.
 * @param {SavedTable} table
 */
function rolesOf(table) {
  let roles = known.get(table);
  if (roles) return roles;
  const { imports } = writeTableOf(table);
  roles = lazyValues(table.builders, (rows, role) => ({
    plain: table.roles?.[role]?.plain,
    rows: written(rows).map((row) => {
      const { builder } = builderOf(row, role, table);
      return { ...writeRowOf(row, imports), ...builder, lead: leadOf(builder) };
    }),
  }));
  known.set(table, roles);
  return roles;
}

module.exports = { builderOf, rolesOf };
