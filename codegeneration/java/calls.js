'use strict';

/** @import { Built, Node } from '../nodes' */
/** @import { Visitor } from '../read/Visitor' */
/** @import { BuilderRow, Group, WriteRow, WriteTable } from '../tables' */
/** @import { Layout } from '../write/layout' */
/** @import { Fill } from '../write/values' */

const { writingBuilders } = require('../builders/Generator');
const { scalar } = require('../nodes');
const { BUILDER_HOOKS } = require('./hooks');

const ARGUMENTS = { tightClose: true };
/** The key or field's name stays beside the call. */
const KEYED = { tightClose: true, keepFirst: true };
/** A list that may open on the line of the call that it is the only argument of. */
const BLOCK = { tightClose: true, block: true };
const HUGGING = { tightClose: true, hug: true };

/** @type {WeakMap<WriteTable, Map<BuilderRow, BuilderRow>>} */
const bareRowsByTable = new WeakMap();

/**
 * Each builder that is imported statically, as a row without its class. Two classes' methods of one
 * name can make a call ambiguous, so only the first in the table is, whatever else an output holds.
 * @param {WriteTable} table
 */
function bareRowsOf(table) {
  let bare = bareRowsByTable.get(table);
  if (bare) return bare;
  bareRowsByTable.set(table, (bare = new Map()));
  const owners = new Map();
  for (const row of Object.values(table.builders ?? {}).flatMap(({ rows }) => rows)) {
    const [first, ...rest] = row.pieces;
    const lead = typeof first === 'string' ? first : 'open' in first ? first.open : '';
    const [, owner, method] = /^([A-Z]\w+)\.([a-z]\w*)\(/.exec(lead) ?? [];
    if (!owner || owner === 'List' || /^Window/.test(owner)) continue;
    if (!owners.has(method)) owners.set(method, owner);
    if (owners.get(method) !== owner) continue;
    const open = lead.slice(owner.length + 1);
    const imports = row.imports?.map((name) => (name === owner ? `${owner}.${method}` : name));
    const pieces = [typeof first === 'string' ? open : { ...first, open }, ...rest];
    bare.set(row, { ...row, pieces, imports });
  }
  return bare;
}

/**
 * How Java's calls are laid out, and its builders imported.
 * @param {typeof Visitor} Base
 */
const writingCalls = (Base) =>
  class extends writingBuilders(Base) {
    static ownBuilderHooks = BUILDER_HOOKS;

    /**
     * A lone variable among variable arguments would pass for a list of them.
     * @type {(row: WriteRow, hole: string, value: Node) => boolean}
     */
    fitsHole(row, hole, value) {
      const [lone, more] = value.kind === 'Array' ? value.items : [];
      const isMistakable =
        lone?.kind === 'Parameter' &&
        !more &&
        hole !== 'fields' &&
        row.slots.some((slot) => slot.hole === hole && slot.variadic);
      return !isMistakable && super.fitsHole(row, hole, value);
    }

    /**
     * @param {Built} node
     * @returns {Layout}
     */
    emitBuilt(node) {
      const { row } = node;
      const holes = new Map(node.holes);
      // What a builder can do without is given as null.
      for (const { hole, optional } of row.hook ? [] : row.slots) {
        if (optional && !holes.has(hole)) holes.set(hole, scalar('Null', undefined));
      }
      return super.emitBuilt({ ...node, holes, row: bareRowsOf(this.spellings).get(row) ?? row });
    }

    /**
     * @param {Group} group
     * @param {Fill} fill
     */
    renderGroup(group, fill) {
      const layout = super.renderGroup(group, fill);
      if (typeof layout === 'string' || layout.kind !== 'list') return layout;
      const { items } = layout;
      const [first] = items;
      if (items.length === 1) return { ...layout, style: HUGGING };
      if (typeof first === 'string' && first.startsWith('"')) {
        return { ...layout, style: items.length > 5 ? { ...KEYED, fill: true } : KEYED };
      }
      return group.items.length === 1 ? { ...layout, style: BLOCK } : layout;
    }
  };

module.exports = { ARGUMENTS, BLOCK, KEYED, writingCalls };
