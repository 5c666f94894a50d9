'use strict';

// Most queries need only the rows for ids, dates, patterns and doubles. Those are saved with their
// patterns and templates, which spares a cold start a tenth of its work.

/** @import { VisitorClass } from '../../codegeneration/compose' */
/** @import { Source } from '../../codegeneration/rows/reading' */
/** @import { Pattern, SavedTable } from '../../codegeneration/tables' */

const { eachSource, readRowOf } = require('../../codegeneration/rows/reading');
const { codeOf } = require('../../codegeneration/rows/saved');
const { templateOf } = require('../../codegeneration/rows/templates');
const { writeTableOf } = require('../../codegeneration/rows/writing');
const { headOf } = require('./checking');

const WRITTEN = ['ObjectId', 'Date', 'Regex', 'Double'];
/** A hook's first row is the usual spelling. All rows with the same head are parsed together. */
const READ = ['ObjectId', 'IsoDate', 'Date', 'RegExp'];

/**
 * @param {SavedTable} table
 * @param {VisitorClass} Visitor
 */
function workOutCommonRows(table, Visitor) {
  const { imports } = writeTableOf(table);
  for (const saved of WRITTEN.flatMap((kind) => table.values[kind] ?? [])) {
    const code = codeOf(saved, 'write');
    if (code !== undefined) Object.assign(saved, { template: templateOf(code, imports) });
  }
  /** @type {{ source: Source, pattern: Pattern }[]} */
  const rows = [];
  eachSource(table, (source) => rows.push({ source, ...readRowOf(source, table, Visitor) }));
  const usual = READ.flatMap((key) => rows.find(({ source }) => source.key === key) ?? []);
  const heads = new Set(usual.map(({ pattern }) => headOf(pattern)));
  for (const { source, pattern } of rows)
    if (heads.has(headOf(pattern))) Object.assign(source.saved, { pattern });
}

module.exports = { workOutCommonRows };
