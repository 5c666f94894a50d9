'use strict';

// Most queries need only the rows for ids, dates, patterns and doubles. Those are saved with their
// patterns and templates, which spares a cold start a tenth of its work.

/** @import { VisitorClass } from '../../codegeneration/compose' */
/** @import { SavedTable } from '../../codegeneration/tables' */

const { ReadTable, readRowOf } = require('../../codegeneration/rows/reading');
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
  const reading = new ReadTable(table, Visitor);
  const heads = READ.flatMap((key) => {
    const saved = table.values[key]?.find((each) => codeOf(each, 'read'));
    return saved
      ? headOf(readRowOf({ saved, section: 'values', key }, table, Visitor).pattern)
      : [];
  });
  table.commonRows = Object.fromEntries(heads.map((head) => [head, reading.rowsAt(head) ?? []]));
}

module.exports = { workOutCommonRows };
