'use strict';

/** @import { KeyRow, ReadRow, ReadTable } from '../../codegeneration/tables' */
/** @import { VisitorClass } from '../../codegeneration/compose' */
/** @import { Row } from './source' */

const { builderRows } = require('./builders');
const { headOf, patternOf, rootOf } = require('./patterns');
const { byHole, formGroupsOf, loadYaml, rowsOf, settersOf } = require('./source');

/** @type {Record<string, string[]>} What a setter may be called on, by its set's `on` or `place`. */
const RECEIVERS = {
  chain: ['Operation', 'Model'],
  builder: ['Options'],
  handle: ['Client', 'Database', 'Collection', 'variable'],
};
/** @type {Record<string, string>} */
const FORM_HOOKS = {
  operations: 'Operation',
  legacy: 'Legacy',
  models: 'Model',
  records: 'Record',
};

/**
 * The half of a table that a Visitor loads.
 * @param {any} table
 * @param {VisitorClass} Visitor
 * @returns {ReadTable}
 */
function readingTable(table, Visitor) {
  const holes = { ...loadYaml('holes'), ...table.holes };
  const canonical = (/** @type {string} */ name) => new Visitor('').canonicalName(name);
  /** @type {Record<string, ReadRow[]>} */
  const rows = {};
  const globals = new Set(table.words);
  const seen = new Set();

  /** @type {(row: Row, meaning: string, more?: Partial<ReadRow>, accepts?: object) => void} */
  const add = (row, meaning, more, accepts) => {
    if (!row.reads) return;
    const hook = `process${meaning}`;
    try {
      if (!(hook in Visitor.prototype)) throw new Error(`The Visitor has no ${hook}.`);
      const context = {
        Visitor,
        accepts: { ...holes, ...accepts, ...byHole(row.takes) },
        keywords: table.keywords ?? {},
      };
      const pattern = patternOf(row.code, context);
      const compiled = {
        hook,
        pattern,
        given: row.given,
        caution: row.caution,
        void: row.void,
        ...more,
      };
      if (seen.size === seen.add(JSON.stringify(compiled)).size) return;
      (rows[headOf(pattern)] ??= []).push(compiled);
      globals.add(rootOf(pattern));
    } catch (cause) {
      throw new Error(`In the row ${row.code}: ${/** @type {Error} */ (cause).message}`, { cause });
    }
  };
  /** @type {(code: any, value: unknown) => void} */
  const addConstant = (code, value) => {
    for (const row of rowsOf(code))
      if (!isLiteral(row.code)) add({ ...row, given: { value } }, 'Same');
  };

  for (const [meaning, entry] of Object.entries(table.values ?? {})) {
    for (const row of rowsOf(entry)) add(row, meaning);
  }
  for (const [code, value] of Object.entries(table.constants ?? {})) addConstant(code, value);
  for (const members of Object.values(table.enums ?? {})) {
    for (const [key, code] of Object.entries(/** @type {object} */ (members))) {
      addConstant(code, /^(-?\d+|true|false)$/.test(key) ? JSON.parse(key) : key);
    }
  }

  /** @type {Record<string, KeyRow[]>} */
  const keySets = {};
  for (const [setName, set] of Object.entries(
    /** @type {Record<string, any>} */ (table.optionSets ?? {}),
  )) {
    if (set.place === 'key') keySets[setName] = [];
    for (const row of settersOf(set)) {
      const { name, key, sets, code, literal = sets && code } = row;
      if (set.place !== 'key')
        add(row, 'Setter', { name, sets }, { it: RECEIVERS[set.on ?? set.place] });
      else keySets[setName].push({ key, name, sets, literal });
      // A named constant under a key stands for its own spelling, which the key's row then knows.
      if (set.place === 'key' && sets && row.literal === undefined) addConstant(code, code);
    }
  }

  /** @type {ReadTable['dataModels']} */
  const dataModels = {};
  for (const [group, forms] of formGroupsOf(table)) {
    for (const [name, entry] of Object.entries(forms)) {
      for (const row of rowsOf(entry)) {
        const sets = [row.options ?? []].flat(Infinity);
        const unknown = sets.find((set) => !table.optionSets?.[set]);
        if (unknown) throw new Error(`In the row ${row.code}: there is no option set ${unknown}.`);
        const own = sets.filter((set) => set in keySets);
        const chains = sets.some((set) => table.optionSets[set].place === 'chain') || undefined;
        const isAdmin = name === 'adminCommand';
        const given = isAdmin ? { database: 'admin', ...row.given } : row.given;
        add({ ...row, given }, FORM_HOOKS[group] ?? name, {
          name: isAdmin ? 'runCommand' : name,
          keySets: own,
          chains,
        });
        if (row.key) dataModels[row.key] = { name, keySets: own };
        for (const start of rowsOf(row.builder)) add(start, 'Options');
        for (const finish of rowsOf(row.finish))
          add(finish, 'Same', {}, { it: ['Options', 'Model'] });
      }
    }
  }
  for (const { row, builder, accepts } of builderRows(table, holes)) {
    add(row, 'Builder', { builder }, accepts);
  }

  return {
    rows,
    keySets,
    dataModels,
    globals: /** @type {string[]} */ ([...globals].filter(Boolean)),
    namespaces: (table.namespaces ?? []).map(canonical),
    implicit: (table.implicit ?? []).map(canonical),
    ignoredOptions: table.ignoredOptions ?? [],
    handleNames: table.handleNames ?? {},
    arithmetic: table.arithmetic,
  };
}

/**
 * Whether an enum's member is spelt as a plain value, which is read without a row.
 * @param {string} code
 */
function isLiteral(code) {
  return /^(['":]|-?\d|(true|false)$)/i.test(code);
}

module.exports = { readingTable };
