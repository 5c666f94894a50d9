'use strict';

/**
 * @param {any} _table
 * @returns {{ row: import('./source').Row, builder: any }[]}
 */
function builderRows(_table) {
  return [];
}

module.exports = { builderRows };
