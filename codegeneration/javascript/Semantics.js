'use strict';

/** @import { Node, Of, Span } from '../nodes' */
/** @import { Hook, RowHook } from '../read/Matching' */

const { document, integer, isDynamic, isNumber, kindOf } = require('../nodes');
const { make, resolve, scalar } = require('../nodes');
const { COMPARISONS, OPERATIONS } = require('../read/arithmetic');
const { namesIn, rootOf } = require('../read/scope');
const { millisOf } = require('../values/dates');
const { inObjectOrder } = require('./keys');
const { sourceOf } = require('./regex');
const { JavaScriptSyntax } = require('./Syntax');

const LATEST_DATE = 8.64e15;
const EXTENDED_JSON_KEY =
  /^\$(oid|date|number(Int|Long|Double|Decimal)|binary|uuid|timestamp|regularExpression|m(in|ax)Key|symbol|code|undefined|dbPointer)$/;
const PRIMITIVES = ['Int32', 'Double', 'String', 'Boolean', 'Null'];

/** What JavaScript's values mean, and those of the `bson` package, in mongosh and Node.js alike. */
class JavaScriptSemantics extends JavaScriptSyntax {
  /** @type {(value: number, span: Span) => Node} */
  fraction(value, span) {
    return this.number(value, span);
  }

  /** @type {(value: bigint, span: Span) => Node} */
  long(value, span) {
    return this.number(Number(value), span);
  }

  /** @param {Node} node */
  isTruthy(node) {
    const found = resolve(node);
    if (isDynamic(found)) this.refuseValue(node, 'its value');
    return PRIMITIVES.includes(found.kind) || found.type === 'bigint'
      ? Boolean(primitiveOf(found))
      : true;
  }

  /** @param {Node} node */
  stringOf(node) {
    if (PRIMITIVES.includes(node.kind)) return String(primitiveOf(node));
    return node.kind === 'Lambda' ? this.text(node.code ?? node) : super.stringOf(node);
  }

  /** @param {Node} key */
  keyText(key) {
    return this.stringOf(key);
  }

  /** @type {(operator: string, operand: Node, site: Span) => Node} */
  operateOn(operator, operand, site) {
    const found = resolve(operand);
    if (operator === '-' && found.kind === 'Int64' && found.type)
      return { ...found, value: -found.value, start: site.start };
    if (operator === '+' && kindOf(found) === 'Date') return this.asNumber(operand);
    if (!PRIMITIVES.includes(found.kind) || !'+-~'.includes(operator)) {
      if (found.kind === 'Int64' || found.kind === 'Decimal128')
        this.refuseOperands(operator, [operand], site);
      return super.operateOn(operator, operand, site);
    }
    const value = Number(primitiveOf(found));
    const result = this.number(operator === '~' ? ~value : operator === '-' ? -value : value, site);
    return found.type === 'wholeFloat' && result.kind === 'Int32'
      ? { ...result, type: found.type }
      : result;
  }

  /** @param {Node} node */
  asNumber(node) {
    return kindOf(node) === 'Date' ? this.processEpoch({ date: node }, node) : node;
  }

  /** @type {(operator: string, left: Node, right: Node, site: Span) => Node} */
  operate(operator, left, right, site) {
    // `date + 1` joins text, where every other operator takes the date's milliseconds.
    if (operator !== '+' && !operator.includes('='))
      [left, right] = [this.asNumber(left), this.asNumber(right)];
    const [a, b] = [resolve(left), resolve(right)];
    if (operator === '+' && (kindOf(a) === 'String' || kindOf(b) === 'String')) {
      return this.concatenate([left, right], site);
    }
    if (a.kind === 'Int64' || b.kind === 'Int64') return this.operateOnWide(operator, a, b, site);
    if (!PRIMITIVES.includes(a.kind) || !PRIMITIVES.includes(b.kind)) {
      if (!isDynamic(a) && !isDynamic(b)) this.refuseOperands(operator, [a, b], site);
      return super.operate(operator, left, right, site);
    }
    const [x, y] = [primitiveOf(a), primitiveOf(b)];
    if (operator === '===' || operator === '!==')
      return scalar('Boolean', (x === y) === (operator === '==='), site);
    // `undefined` is read as null, and the two differ in arithmetic.
    if (x === null || y === null) return this.refuseOperands(operator, [a, b], site);
    if (Object.hasOwn(COMPARISONS, operator))
      return scalar('Boolean', COMPARISONS[operator](x, y), site);
    if (operator === '>>>') return this.number(Number(x) >>> Number(y), site);
    if (!Object.hasOwn(OPERATIONS, operator)) this.refuseOperands(operator, [a, b], site);
    return this.number(OPERATIONS[operator](Number(x), Number(y)), site);
  }

  /**
   * BigInts, and integers that were kept exact. A Long is an object, and has methods instead.
   * @type {(operator: string, a: Node, b: Node, site: Span) => Node}
   */
  operateOnWide(operator, a, b, site) {
    const areBig = a.type === 'bigint' && b.type === 'bigint';
    const isExact =
      [a, b].every((side) => side.type === 'exact' || side.kind === 'Int32') &&
      /^[-+*]$/.test(operator);
    if (!isNumber(a) || !isNumber(b) || !(areBig || isExact))
      return this.refuseOperands(operator, [a, b], site);
    const result = this.calculate(operator.slice(0, 2), a, b, site);
    if (!isNumber(result)) return result;
    return Object.assign(scalar('Int64', BigInt(result.value), site), {
      type: areBig ? 'bigint' : 'exact',
    });
  }

  /** @type {Hook} */
  processNumber({ value }, site) {
    if (isDynamic(value) && kindOf(value) !== 'Date') return this.converted('Double', value, site);
    const found = resolve(this.asNumber(value));
    if (found.kind === 'Int64') return this.number(Number(found.value), site);
    return found.kind === 'Epoch' ? found : this.operateOn('+', found, site);
  }

  /** @type {Hook} */
  processParseNumber({ value, whole }, site) {
    const isWhole = this.isTruthy(whole);
    if (isDynamic(value)) return this.converted(isWhole ? 'Int32' : 'Double', value, site);
    const text = this.stringOf(resolve(value));
    return this.number(isWhole ? Number.parseInt(text) : Number.parseFloat(text), site);
  }

  /** @type {Hook} */
  processBigInt(holes, site) {
    return { ...this.processInt64(holes, site), type: 'bigint' };
  }

  /** @type {Hook} */
  processMath(holes, site) {
    return super.processMath({ ...holes, whole: scalar('Boolean', false) }, site);
  }

  /**
   * `new Long(n)` takes n as the low word.
   * @type {Hook}
   */
  processLowWord({ number }, site) {
    const long = this.processInt64({ number }, site);
    if (
      long.kind === 'Int64' &&
      !resolve(number).type?.match(/bigint|exact/) &&
      BigInt.asUintN(32, long.value) !== long.value
    ) {
      this.warn(
        'EXACT_INTEGER',
        `Long() would keep only 32 bits of ${long.value}. It was kept exact.`,
        site,
      );
    }
    return long;
  }

  /**
   * A method of Long or Timestamp, as an operator on its 64 bits.
   * @type {Hook}
   */
  processLongMethod({ long, value, operand = value, operator }, site) {
    const bitsOf = (/** @type {Node} */ node) => {
      const found = resolve(node);
      return found.kind === 'Timestamp'
        ? (BigInt(found.t) << 32n) | BigInt(found.i)
        : this.truncated(found);
    };
    const name = this.textOf(operator);
    const x = bitsOf(long);
    if (name === 'text')
      return scalar(
        'String',
        x.toString(operand ? this.boundedOf(operand, 2, 36, 'The radix') : 10),
        site,
      );
    const y = operand ? bitsOf(operand) : 0n;
    /** @type {Record<string, number>} */
    const numbers = {
      low: Number(BigInt.asIntN(32, x)),
      high: Number(BigInt.asIntN(32, x >> 32n)),
      number: Number(x),
      compare: Number(x > y) - Number(x < y),
    };
    if (Object.hasOwn(numbers, name)) return this.number(numbers[name], site);
    if (name === 'odd' || name === 'even')
      return scalar('Boolean', (x & 1n) === BigInt(name === 'odd'), site);
    const shift = name === '<<' || name === '>>' ? y & 63n : y;
    const result = this.calculate(
      name,
      /** @type {any} */ (integer(x)),
      /** @type {any} */ (integer(shift)),
      site,
    );
    return isNumber(result)
      ? scalar('Int64', BigInt.asIntN(64, BigInt(result.value)), site)
      : result;
  }

  /** @type {Hook} */
  processGet({ dbref, ...holes }, site) {
    return super.processGet(dbref ? { ...holes, document: dbref } : holes, site);
  }

  /** @type {Hook} */
  processIdEquals({ id, value }, site) {
    const other = resolve(value);
    const hex = other.kind === 'ObjectId' ? other.value : this.textOf(value).toLowerCase();
    return scalar('Boolean', this.constant(id, 'ObjectId').value === hex, site);
  }

  /** @type {Hook} */
  processIsValidId({ value }, site) {
    if (isDynamic(value)) this.refuseValue(value, 'its value');
    const found = resolve(value);
    return scalar(
      'Boolean',
      found.kind === 'ObjectId' || (found.kind === 'String' && /^[\da-f]{24}$/i.test(found.value)),
      site,
    );
  }

  /** @type {Hook} */
  processRegExp({ pattern, regex, flags }, site) {
    const original = regex && this.constant(regex, 'Regex');
    const given = flags ? this.textOf(flags) : (original?.flags ?? '');
    if (/[^dgimsuvy]|(.).*\1/.test(given.slice(0, 20))) {
      this.fail(
        'Syntax',
        `JavaScript has no regex flags ${this.quoted(flags).slice(-20)}. For x, use BSONRegExp.`,
        site,
      );
    }
    const dropped = given.replace(/[imsu]/g, '');
    if (dropped || given.includes('s')) {
      const message = dropped
        ? `The flag ${dropped} means nothing to MongoDB, and was dropped.`
        : 'The driver would lose the flag s. It was kept.';
      this.warn('REGEX_FLAGS', message, site);
    }
    const text =
      original?.pattern ?? (isDynamic(pattern) ? undefined : sourceOf(this.textOf(pattern)));
    return this.regex(
      text === undefined ? pattern : scalar('String', text, site),
      given.replace(/[dgvy]/g, ''),
      site,
    );
  }

  /** @type {(millis: number | bigint, span: Span) => Node} */
  date(millis, span) {
    return super.date(
      Math.abs(Number(millis)) <= LATEST_DATE ? BigInt(Math.trunc(Number(millis))) : NaN,
      span,
    );
  }

  /**
   * `new Date(…)`, and `Date(…)`, which gives a string that nobody means.
   * @type {RowHook}
   */
  processNewDate({ iso, millis, date, ...fields }, site) {
    if (site.kind === 'Call' && !site.isNew) {
      this.warn('INTENT', 'Date() without new gives a string. It was taken as a date.', site);
    }
    if (iso) return this.processParsedDate({ iso }, site);
    if (millis) return this.processDate({ millis }, site);
    if (!fields.year) return date ?? this.processNow({}, site);
    this.warnOfLocalTime(site);
    return this.processCalendar(fields, site);
  }

  /**
   * A day alone is in UTC, but a time without a zone is local.
   * @type {Hook}
   */
  processParsedDate({ iso }, site) {
    if (isDynamic(iso)) return this.converted('Date', iso, site);
    const { millis, offset, hasTime, isIso } = this.parsedDate(iso);
    if (isIso && !/^([+-]\d\d)?\d{4}($|-\d\d($|-\d\d($|[T ]\d\d:\d\d)))/i.test(this.textOf(iso))) {
      this.fail(
        'Runtime',
        `JavaScript cannot read the date ${this.quoted(iso)}. Write it like 2024-03-01T10:20Z.`,
        iso,
      );
    }
    if (offset === undefined && (hasTime || !isIso)) this.warnOfLocalTime(site);
    return this.date(millis, site);
  }

  /** @type {Hook} */
  processCalendar(holes, site) {
    const names = ['year', 'month', 'day', 'hour', 'minute', 'second', 'milli'];
    const [year, month, ...rest] = names.map((name) =>
      holes[name] ? Math.trunc(this.numberOf(holes[name])) : Number(name === 'day'),
    );
    return this.date(
      millisOf([year >= 0 && year < 100 ? year + 1900 : year, month + 1, ...rest]),
      site,
    );
  }

  /** @type {Hook} */
  processParsedMillis(holes, site) {
    return this.asNumber(
      holes.iso ? this.processParsedDate(holes, site) : this.processCalendar(holes, site),
    );
  }

  /**
   * A whole number's digits, as for the time at the start of an ObjectId.
   * @type {Hook}
   */
  processDigits({ number, number2 }, site) {
    const radix = this.boundedOf(number2, 2, 36, 'The radix');
    return scalar('String', this.wholeOf(number).toString(radix), site);
  }

  /** @type {Hook} */
  processIsoString({ date }, site) {
    return scalar(
      'String',
      new Date(Number(this.constant(date, 'Date').value)).toISOString(),
      site,
    );
  }

  /** @type {Hook} */
  processOrdered(holes, site) {
    return Object.assign(this.processDocument(holes, site), { type: 'Map' });
  }

  /** @type {Hook} */
  processObjectAssign({ document: target, items }, site) {
    for (const document2 of this.constant(items, 'Array').items)
      this.processPutAll({ document: target, document2 }, site);
    return target;
  }

  /** @type {Hook} */
  processParseJson({ text, extended, relaxed }, site) {
    const keepsTypes = relaxed && !this.isTruthy(relaxed);
    const { readJson } = require('../json/embedded');
    return readJson(this, text, { extended: !!extended }, (node) =>
      isNumber(node) && !(keepsTypes && node.type === 'wrapped')
        ? this.number(Number(node.value), site)
        : node,
    );
  }

  /** @type {Hook} */
  processMapped({ list, callback }, site) {
    const isOwn = callback.kind === 'Lambda';
    return this.mapped(list, callback, site, (item) => {
      const lambda = isOwn ? this.evaluate(this.parse('interpolation', callback)) : undefined;
      if (lambda?.kind !== 'Lambda') return this.evaluate(this.call(callback, [item], callback));
      if (lambda.parameters.length > 1)
        this.processUnsupported(this.unsupported('An index in map', callback));
      return this.callFunction(lambda, [item], site);
    });
  }

  /**
   * The old `cursor: { batchSize }` of an aggregate is its batchSize.
   * @param {Node} node
   * @returns {import('../nodes').Setting[]}
   */
  settingsOf(node) {
    return super
      .settingsOf(node)
      .flatMap((each) =>
        each.key === 'cursor' && kindOf(each.value) === 'Document'
          ? this.settingsOf(each.value)
          : each,
      );
  }

  /**
   * @param {Of<'Assign'>} node
   * @returns {Node}
   */
  processAssign(node) {
    const { target, value } = node;
    if (this.text(target) === 'module.exports') return this.evaluate(value);
    const path = this.pathOf(value);
    if (
      !path ||
      !(
        rootOf(value).type === 'module' ||
        (target.kind === 'Map' && this.table.namespaces.includes(path[0]))
      )
    ) {
      return super.processAssign(node);
    }
    const imports = target.kind === 'Map' ? target.entries : [{ key: undefined, value: target }];
    for (const { key, value: names } of imports) {
      for (const { name } of namesIn(names))
        this.processImport(make('Import', { name, path: key ? [...path, key] : path }, node));
    }
    return this.nothing(node);
  }

  /** @type {JavaScriptSyntax['settleDocument']} */
  settleDocument(node, use, depth) {
    const [first] = node.entries;
    if (first?.key[0] === '$' && node.entries.length <= 2 && EXTENDED_JSON_KEY.test(first.key)) {
      this.warn(
        'EXTENDED_JSON',
        `${first.key} is an ordinary key here. If this is Extended JSON, read it as json.`,
        node,
      );
    }
    const entries = node.type === 'Map' ? node.entries : inObjectOrder(node.entries);
    if (entries === node.entries) return super.settleDocument(node, use, depth);
    this.warn(
      'KEY_ORDER',
      'JavaScript sends keys that look like integers first, in ascending order.',
      node,
    );
    return super.settleDocument(document(entries, node), use, depth);
  }

  /** @param {Node} node */
  valueOfOther(node) {
    return node.kind === 'Lambda' ? this.codeOf(node) : super.valueOfOther(node);
  }

  /**
   * @param {Node} lambda
   * @returns {Node}
   */
  codeOf(lambda) {
    return make('Code', { code: this.stringOf(lambda), isFunction: true }, lambda);
  }

  /** @type {Hook} */
  processCode({ code, ...rest }, site) {
    return super.processCode(
      {
        code: code.kind === 'Lambda' ? scalar('String', this.stringOf(code), code) : code,
        ...rest,
      },
      site,
    );
  }
}

/**
 * @param {Node} node
 * @returns {any}
 */
function primitiveOf(node) {
  return 'value' in node ? (node.value ?? null) : null;
}

exports.JavaScriptSemantics = JavaScriptSemantics;
