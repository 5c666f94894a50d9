import type { CompileOptions, TranspileResult } from './index.js';
import type from = require('./from.js');
import type to = require('./to.js');

/** `transpile` for one pair of languages. A bundle then holds only those two. */
export function pair(
  reader: typeof from,
  writer: typeof to,
): (source: string, options?: CompileOptions) => Omit<TranspileResult, 'from'>;
