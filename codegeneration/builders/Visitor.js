'use strict';

/** @import { RowHook } from '../read/Matching' */
/** @import { Builder, BuilderHook } from './expand' */

const { Visitor } = require('../read/Visitor');
const { expand } = require('./expand');
const { builderOf } = require('./rows');

/** The Visitor of a language whose table has `builders`. */
class BuilderVisitor extends Visitor {
  /** @type {Record<string, BuilderHook>} Those that its rows name. */
  static builderHooks = {};
  static builderOf = builderOf;

  /**
   * The value that a builder call sends, with the call's role as its type.
   * @type {RowHook}
   */
  processBuilder(holes, site, row) {
    const builder = /** @type {Builder} */ (row.builder);
    const { builderHooks } = /** @type {typeof BuilderVisitor} */ (this.constructor);
    const value = expand(this, builder, holes, site, builderHooks);
    if (!value || value.kind === 'Ref') return value;
    const isNew = !builder.hook && !!builder.is && !('hole' in builder.is);
    return Object.assign(isNew ? value : { ...value }, { type: builder.role });
  }
}

exports.BuilderVisitor = BuilderVisitor;
