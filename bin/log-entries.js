'use strict';

// Tells which lines of a mongod log or a profiler dump are worth converting.

/** The commands that applications query with, and the field without which one says nothing. */
const QUERIES = new Map([
  ['insert', 'documents'],
  ['update', 'updates'],
  ['delete', 'deletes'],
  ['bulkWrite', 'ops'],
  ...`find aggregate count distinct findAndModify findandmodify mapReduce mapreduce explain
      create createIndexes drop dropIndexes`
    .split(/\s+/)
    .map((name) => /** @type {[string, string]} */ ([name, name])),
]);

/** @typedef {'other message' | 'housekeeping command' | 'write without contents'} Reason */

/** @param {any} value */
const isDocument = (value) => typeof value === 'object' && value !== null;

/**
 * @param {any} record A log line's `attr`, or a profiler entry.
 * @returns {Reason | undefined}
 */
function reasonInRecord(record) {
  // A getMore continues the query that it names.
  const command = record.originatingCommand ?? record.command;
  if (!isDocument(command) || typeof record.ns !== 'string') return 'other message';
  if (record.isFromUserConnection === false || record.ns === 'config.system.sessions')
    return 'housekeeping command';
  const [name = ''] = Object.keys(command);
  // One statement of a write. Or, for the library to report, a command that was cut short
  // (`$truncated`) or had its keys sorted (`$db` first).
  if (command.q || name.startsWith('$')) return undefined;
  const contents = QUERIES.get(name);
  if (!contents) return 'housekeeping command';
  // One statement of a bulkWrite, which gives its collection as an index.
  if (typeof command[name] === 'number' && command.filter) return undefined;
  return command[contents] === undefined ? 'write without contents' : undefined;
}

/**
 * Why a line holds no query, if it is an entry that holds none.
 * @param {string} line
 * @returns {Reason | undefined}
 */
function reasonToPassOver(line) {
  let entry;
  try {
    // Only to look at it: this rounds large numbers, so it is the text that is converted.
    entry = JSON.parse(line);
  } catch {
    // The library says what is wrong, and where.
    return undefined;
  }
  if (!isDocument(entry)) return undefined;
  if (entry.t?.$date && entry.s && entry.c && 'ctx' in entry && 'msg' in entry)
    return entry.msg === 'Slow query' ? reasonInRecord(entry.attr ?? {}) : 'other message';
  const isProfiled = entry.op && entry.ns && isDocument(entry.command);
  return isProfiled ? reasonInRecord(entry) : undefined;
}

module.exports = { reasonToPassOver };
