'use strict';

/** @import { Form, WriteRow, WriteTable } from '../../codegeneration/tables' */
/** @import { Row } from './source' */

const { WARNINGS } = require('../../codegeneration/diagnostics');
const { BSON_KINDS, DYNAMIC_KINDS } = require('../../codegeneration/nodes');
const { builderRows } = require('./builders');
const { byHole, loadYaml, rowsOf, settersOf } = require('./source');
const { statementOf, templateOf } = require('./templates');

/**
 * @template T, U
 * @param {Record<string, T> | undefined} object
 * @param {(value: T, key: string) => U} convert
 * @returns {Record<string, U>}
 */
function mapValues(object, convert) {
  return Object.fromEntries(
    Object.entries(object ?? {}).map(([key, value]) => [key, convert(value, key)]),
  );
}

/**
 * The half of a table that a Generator loads.
 * @param {any} table
 * @param {object} hooks The prototype of the Generator, to check the hooks that rows name.
 * @returns {WriteTable}
 */
function writingTable(table, hooks) {
  /** @type {Record<string, string>} */
  const imports = {};
  for (const [source, names] of Object.entries(table.imports ?? {})) {
    for (const name of /** @type {string[]} */ (names)) imports[name] = source;
  }
  const written = (/** @type {any} */ entry) => rowsOf(entry).filter((row) => row.writes);
  const first = (/** @type {any} */ entry) =>
    written(entry).map(({ code }) => templateOf(code, imports))[0];

  /** @type {(row: Row) => WriteRow} */
  const rowOf = ({ code, given, when, takes, as, warn }) => {
    for (const name of Object.values(byHole(as) ?? {})) {
      if (table.enums?.[name] || table.records?.[name] || name in hooks) continue;
      throw new Error(
        `In the row ${code}: ${name} is not an enum, a record or a method of the Generator.`,
      );
    }
    if (warn && !WARNINGS.includes(warn.code))
      throw new Error(`In the row ${code}: there is no warning ${warn.code}.`);
    return {
      ...templateOf(code, imports),
      given,
      when: when && [when].flat(),
      takes: byHole(takes),
      as: byHole(as),
      warn,
    };
  };
  /** @type {(entry: any) => Form[]} */
  const formsOf = (entry) =>
    written(entry).map((row) => ({
      ...rowOf(row),
      optionSets: [row.options ?? []].flat(Infinity),
      builder: first(row.builder),
      finish: first(row.finish),
      then:
        row.then &&
        [row.then].flat().map((/** @type {string} */ code) => templateOf(code, imports)),
      result: row.result,
    }));

  const kinds = Object.entries(table.values ?? {}).filter(
    ([kind]) => BSON_KINDS.has(kind) || DYNAMIC_KINDS.has(kind),
  );
  const builders = builderRows(table, { ...loadYaml('holes'), ...table.holes });
  return {
    values: mapValues(Object.fromEntries(kinds), (entry) => written(entry).map(rowOf)),
    enums: mapValues(table.enums, (members) => mapValues(members, first)),
    optionSets: mapValues(table.optionSets, (set) => ({
      place: set.place,
      setters: settersOf(set)
        .filter((row) => row.writes)
        .map((row) => ({
          ...rowOf(row),
          name: row.name,
          key: row.key,
          sets: row.sets,
          literal: row.literal,
        })),
    })),
    handles: mapValues(table.handles, (entry, name) => (name === 'Client' ? [] : formsOf(entry))),
    operations: mapValues(table.operations, formsOf),
    models: mapValues(table.models, formsOf),
    records: mapValues(table.records, formsOf),
    results: mapValues(table.results, ({ name, bare, named = bare, program }) => ({
      name,
      bare: statementOf(bare ?? named, imports),
      named: statementOf(named, imports),
      program: statementOf(program, imports),
    })),
    statements: mapValues(table.statements, (source) => statementOf(source, imports)),
    imports,
    driverImports: table.driverImports ?? {},
    names: table.names ?? { casing: 'camel', reserved: [] },
    builders:
      table.builders &&
      mapValues(table.builders, (_, role) => ({
        plain: table.roles?.[role]?.plain,
        rows: builders
          .filter(({ row, builder }) => row.writes && builder.role === role)
          .map(({ row, builder }) => ({ ...rowOf(row), ...builder })),
      })),
  };
}

module.exports = { mapValues, writingTable };
