'use strict';

/** @import { Entry, Keyword, Node, Span } from '../nodes' */
/** @import { Suffix } from '../read/Parsing' */
/** @import { Token } from '../read/tokens' */
/** @import { Type } from './types' */

const { BuilderVisitor } = require('../builders/Visitor');
const { document, integer, make, resolve, scalar } = require('../nodes');
const { between, precedenceOf, spanOf } = require('../read/Parsing');
const { readScanned, readText } = require('./strings');
const { T, adjustToken, grammar } = require('./tokens');
const { keywordFor, kindHeldBy, typeOf } = require('./types');

const precedence = precedenceOf([
  'right = => += -= *= /= %= &= |= ^= <<= >>= ??= in',
  'right ? :',
  'right ??',
  '||',
  '&&',
  '|',
  '^',
  '&',
  '== !=',
  '< > <= >= is as',
  '<< >>',
  '+ -',
  '* / %',
]);
precedence['is not'] = precedence.is;

const NUMBER_TYPES = new Set(['int', 'long', 'double', 'float', 'decimal']);
const SMALL_TYPES = new Map(
  Object.entries({
    byte: [0, 255],
    sbyte: [-128, 127],
    short: [-32768, 32767],
    ushort: [0, 65535],
  }),
);
const CANCELLATION = /^\w*cancellationToken(\.None)?$/i;
const MAYBE_CANCELLATION =
  /^(ct|token|default|\w*(cancel|stopping)\w*|\w+\.(Token|RequestAborted))$/i;

/**
 * `{ … }`, `[ … ]` and `new(…)` mean what the type that they are given to makes of them.
 * @typedef {Node & { shape?: (type?: Type) => Node, parts?: Node[] }} Untyped
 */

/** From C#'s expressions to syntax. */
class CSharpExpressions extends BuilderVisitor {
  static dialect = {
    grammar,
    adjustToken,
    precedence,
    symbols: () => require('../../lib/symbols/csharp.json'),
  };

  /** @param {string} name */
  canonicalName(name) {
    // FindAsync returns a cursor, as FindSync does; Find returns a query that is still being built.
    if (name === 'FindAsync') return 'FindSync';
    return name.length > 5 && name.endsWith('Async') ? name.slice(0, -5) : name;
  }

  /**
   * Syntax that may stand in a print, and is refused if its value is needed.
   * @param {string} what
   * @param {Span} span
   * @param {Node[]} children
   */
  printable(what, span, children) {
    const run = () => this.refuse(what, span);
    return make('Special', { run, children }, span);
  }

  /**
   * A name without its `@` and its type arguments.
   * @param {Span} token
   */
  identifier(token) {
    const text = this.text(token);
    return text[0] === '@' || text.endsWith('>') ? text.replace(/^@|<[^]*/g, '') : text;
  }

  /** @param {any[]} parts */
  visitLiteral([token]) {
    if (token.type === T.Text) return readText(this, token);
    if (token.type === T.Numeral) return this.numeral(token);
    if (token.type === T.Opening) return readScanned(this, token, token, this.printable.bind(this));
    if (token.type === T.Character) return Object.assign(readText(this, token), { type: 'char' });
    const text = this.text(token);
    if (text === 'true' || text === 'false') return scalar('Boolean', text === 'true', token);
    if (text === 'null') return scalar('Null', undefined, token);
    if (text === 'default') return this.printable('default', token, []);
    return this.name(token, this.identifier(token));
  }

  /** @param {Token} token */
  numeral(token) {
    const text = this.text(token);
    if (text.length < 10 && /^\d+$/.test(text)) return scalar('Int32', Number(text), token);
    const plain = text.replaceAll('_', '').toLowerCase();
    const [, whole, width] = /^(0x[\da-f]+|0b[01]+|\d+)(l|u|ul|lu)?$/.exec(plain) ?? [];
    if (width?.includes('u')) return this.printable('An unsigned number', token, []);
    if (whole) {
      const value = this.parseInteger(whole, token);
      return width ? scalar('Int64', value, token) : integer(value, token);
    }
    const [, digits, suffix] = /^((?:\d+|\d*\.\d+)(?:e[+-]?\d+)?)([fdm]?)$/.exec(plain) ?? [];
    const value = suffix === 'f' ? Math.fround(Number(digits)) : Number(digits);
    if (!Number.isFinite(value))
      this.fail('Syntax', `${this.quoted(token)} is not a valid number.`, token);
    if (suffix === 'm') return this.systemDecimal(digits, token);
    return suffix === 'f' ? this.float32(value, token) : scalar('Double', value, token);
  }

  /**
   * @param {string} digits
   * @param {Span} span
   * @returns {Node}
   */
  systemDecimal(digits, span) {
    // Past 28 digits, or with an exponent, System.Decimal changes the digits as they are written.
    if (/e/.test(digits) || digits.replace(/^-?0*|\./g, '').length > 28) {
      this.fail('Unimplemented', 'Write this decimal as Decimal128.Parse("…").', span);
    }
    return this.decimal(digits, span);
  }

  /** @type {(operator: string, operand: Node, span: Span) => Node} */
  prefix(operator, operand, span) {
    if (operator === '..') return make('Spread', { operand }, span);
    const isWhole = operand.kind === 'Int32' || operand.kind === 'Int64';
    if (operator !== '-' || !isWhole) return super.prefix(operator, operand, span);
    // -2147483648 is an int, although its digits alone are not.
    const isLong = /l$/i.test(this.text(operand));
    const value = -BigInt(operand.value);
    return isLong || value > 0n ? super.prefix(operator, operand, span) : integer(value, span);
  }

  /** @type {(operator: string, left: Node, right: Node) => Node} */
  infix(operator, left, right) {
    const span = between(left, right);
    if (operator === 'as') return left;
    if (operator.startsWith('is')) return this.printable('A type test', span, [left]);
    if (operator !== '?') return super.infix(operator, left, right);
    if (right.kind !== 'Infix' || right.operator !== ':')
      return this.fail('Syntax', 'Expected a colon and a second value after this ?.', span);
    return make('Conditional', { test: left, yes: right.left, no: right.right }, span);
  }

  /**
   * @param {Span} token
   * @param {Node} operand
   * @returns {Node}
   */
  cast(token, operand) {
    return this.typed(operand, typeOf(this.text(token).slice(1, -1)), between(token, operand));
  }

  /**
   * Syntax as a value of a type: by a cast, a declaration or a list's type of item.
   * @param {Untyped} node
   * @param {Type | undefined} type
   * @param {Span} [span]
   * @returns {Node}
   */
  typed(node, type, span) {
    if (node.shape) return node.shape(type);
    if (!type || node.kind === 'Null' || node.kind === 'Spread') return node;
    const name = keywordFor(type.name);
    const site = span ?? node;
    if (span && NUMBER_TYPES.has(name))
      return this.call(this.name(site, `(${name})`), [node], site);
    const isWidened = NUMBER_TYPES.has(name) && name !== 'int';
    const isDefinition = /^(Filter|Update|Sort|Projection|IndexKeys)Definition$/.test(name);
    const isNarrowed = span && /^(s?byte|u?short|uint|ulong|UInt\d+|SByte|[cC]har)$/.test(name);
    if (!isWidened && !isDefinition && !isNarrowed) return node;
    const run = () =>
      isNarrowed
        ? this.narrowed(this.evaluate(node), name, site)
        : this.asType(this.evaluate(node), name, site);
    return this.special([node], site, run);
  }

  /**
   * A cast to a type that is sent as an int, where it leaves the number as it is.
   * @type {(value: Node, type: string, site: Span) => Node}
   */
  narrowed(value, type, site) {
    const found = resolve(value);
    const [least, most] = SMALL_TYPES.get(type) ?? [];
    const isWhole = found.kind === 'Parameter' && (found.holds ?? 'Int32') === 'Int32';
    const fits =
      found.kind === 'Int32' && found.value >= Number(least) && found.value <= Number(most);
    if (fits || (isWhole && most) || found.kind === 'Result') return value;
    return this.refuse(`This cast to ${type}`, site);
  }

  /**
   * A value after C#'s implicit conversion to a type. The Visitor has it.
   * @param {Node} value
   * @param {string} _type
   * @param {Span} _site
   */
  asType(value, _type, _site) {
    return value;
  }

  /**
   * @param {(type?: Type) => Node} shape
   * @param {Node[]} parts
   * @param {Span} span
   * @returns {Untyped}
   */
  untyped(shape, parts, span) {
    const run = () => this.evaluate(shape());
    return { kind: 'Special', run, children: parts, shape, start: span.start, end: span.end };
  }

  /** @param {any[]} parts */
  visitInitializer(parts) {
    const items = this.itemsOf(parts);
    const span = between(parts[0], parts[parts.length - 1]);
    const node = this.untyped((type) => this.created(type, [], items, span), items, span);
    node.parts = items;
    return node;
  }

  /** @param {any[]} parts */
  visitList(parts) {
    const items = this.itemsOf(parts);
    const span = spanOf(parts);
    const shape = (/** @type {Type | undefined} */ type) =>
      this.listOf(type?.name === '[]' ? type.item : { name: 'object' }, items, span);
    return this.untyped(shape, items, span);
  }

  /** @param {any[]} parts */
  visitGroup(parts) {
    const items = this.itemsOf(parts);
    const span = spanOf(parts);
    return items.length === 1 ? { ...items[0], ...span } : this.printable('A tuple', span, items);
  }

  /** @param {any[]} parts */
  visitValues(parts) {
    return { kind: 'Values', items: this.itemsOf(parts), end: parts[parts.length - 1].end };
  }

  /** @param {any[]} parts */
  visitCreation(parts) {
    const last = parts[parts.length - 1];
    const span = between(parts[0], last);
    const values = parts.find(({ kind }) => kind === 'Values')?.items;
    const items = last.parts ?? [];
    if (parts[1].kind === 'Token')
      return this.created(typeOf(this.text(parts[1])), values ?? [], items, span);
    const children = items.map((/** @type {any} */ item) => item.value ?? item);
    if (!values) return this.printable('An anonymous object', span, children);
    return this.untyped((type) => this.created(type, values, items, span), children, span);
  }

  /**
   * @param {Type | undefined} type
   * @param {any[]} values The constructor's arguments.
   * @param {any[]} items The initializer's.
   * @param {Span} span
   * @returns {Node}
   */
  created(type, values, items, span) {
    const isProperty = (/** @type {any} */ item) =>
      (item.kind === 'Assign' && item.target.kind === 'Name') ||
      (this.isRow && item.name === '_keywords');
    const hasProperties = items.length > 0 && items.every(isProperty);
    // Where a call gives it its type, it can only be options or a document.
    const name =
      type && type.name !== 'object' ? type.name : hasProperties ? 'FindOptions' : 'BsonDocument';
    const isOfNumbers = type?.item && NUMBER_TYPES.has(keywordFor(type.item.name));
    if (type?.item && isOfNumbers) this.itemKinds.set(span.start, kindHeldBy(type.item));
    if (name === '[]' && values.length === 0) return this.listOf(type?.item, items, span);
    const isPlain = !this.isRow && values.every(({ kind }) => kind);
    if (isPlain && name === 'BsonDocument' && values.length === 2 && items.length === 0)
      return this.map([this.element(values[0], values[1])], span);
    const constructor = () => {
      const callee = this.name(span, name === '[]' ? 'List' : name);
      return Object.assign(this.invocation(callee, values, span), { isNew: true });
    };
    const first = values.length ? [make('Spread', { operand: constructor() }, span)] : [];
    if (!this.isRow && (items.length || !values.length)) {
      if (name === 'BsonArray' || name === '[]') {
        if (name === 'BsonArray') items.forEach((item) => this.refuseNull(item));
        return this.list([...first, ...items], span);
      }
      if (/^(BsonDocument|I?Dictionary)$/.test(name)) {
        const entries = items.map((item) => this.initialized(item, name === 'BsonDocument'));
        for (const entry of isOfNumbers ? entries : [])
          entry.value = this.typed(entry.value, type?.item);
        return this.map([...first.map(spreadEntry), ...entries], span);
      }
    }
    const call = constructor();
    for (const item of items) {
      if (!isProperty(item)) return this.printable(`An instance of ${name}`, span, []);
      if (item.kind === 'Name') call.args.push(item);
      else call.keywords.push({ name: item.target.name, value: item.value, start: item.start });
    }
    return call;
  }

  /**
   * @param {Type | undefined} type Of its items. `new[]` has none, and takes the widest number.
   * @param {Node[]} items
   * @param {Span} span
   * @returns {Node}
   */
  listOf(type, items, span) {
    const list = this.list(
      items.map((item) => this.typed(item, type)),
      span,
    );
    const isBytes = type?.name === 'byte';
    if ((type && !isBytes) || (!type && items.every(({ kind }) => kind === 'Document')))
      return list;
    const run = () => this.asType(this.evaluate(list), isBytes ? 'byte[]' : '[]', span);
    return this.special(items, span, run);
  }

  /**
   * One item of a document's initializer: `{ k, v }`, `{ k, v, condition }`, `[k] = v` or an element.
   * @param {any} item
   * @param {boolean} isBson
   * @returns {Entry}
   */
  initialized(item, isBson) {
    const isIndexed = item.kind === 'Assign' && item.target.children?.length === 1;
    const [key, value, test, more] = isIndexed
      ? [item.target.children[0], item.value]
      : (item.parts ?? []);
    if (!key && !item.parts && item.kind !== 'String' && item.kind !== 'Infix')
      return spreadEntry(make('Spread', { operand: item }, item));
    if (!value || more) this.fail('Syntax', 'Expected a key and a value: { "key", value }.', item);
    if (test) {
      const yes = this.map([this.entry(key, value)], item);
      const operand = make('Conditional', { test, yes, no: document([], item) }, item);
      return spreadEntry(make('Spread', { operand }, item));
    }
    const entry = isBson ? this.element(key, value) : this.entry(key, value);
    if (isIndexed) this.indexedKeys.add(entry.start);
    return entry;
  }

  /** @type {Set<number>} Where the keys start that are set with `[k] = v`, and so may repeat. */
  indexedKeys = new Set();

  /**
   * @param {Node} key
   * @param {Node} value
   */
  element(key, value) {
    this.refuseNull(value);
    return this.entry(key, value);
  }

  /** @param {Node} node */
  refuseNull(node) {
    if (node.kind === 'Null' && this.text(node) === 'null')
      this.fail('Runtime', 'The driver throws on null here. Write BsonNull.Value.', node);
  }

  /**
   * @param {Token[]} parts
   * @returns {Suffix}
   */
  visitMember([, token]) {
    const name = this.identifier(token);
    return (object) =>
      object.kind === 'Name' && object.name === 'this'
        ? { ...this.name(between(object, token), name), type: 'field' }
        : this.member(object, token, name);
  }

  /**
   * @param {any[]} parts
   * @returns {Node | Keyword}
   */
  visitArgument([first, , value]) {
    return value ? { name: this.identifier(first), value, start: first.start } : first;
  }

  /**
   * @param {any[]} parts
   * @returns {Suffix}
   */
  visitArguments(parts) {
    return (callee) => this.invocation(callee, this.itemsOf(parts), parts[parts.length - 1]);
  }

  /**
   * A call, without the token that cancels it.
   * @param {Node} callee
   * @param {any[]} all
   * @param {Span} end
   */
  invocation(callee, all, end) {
    const last = all.at(-1);
    const isShort = last?.kind && last.end - last.start < 60;
    const text = isShort ? this.text(last) : '';
    const isAsync = 'name' in callee && /Async$/.test(String(callee.name));
    const cancels = CANCELLATION.test(text) || (isAsync && MAYBE_CANCELLATION.test(text));
    const given = cancels ? all.slice(0, -1) : all;
    const keywords = given.filter(({ kind, name }) => !kind && name !== 'cancellationToken');
    return this.call(
      callee,
      given.filter(({ kind }) => kind),
      end,
      keywords,
    );
  }
}

/** @type {(spread: Node) => Entry} */
const spreadEntry = (spread) => ({ key: '', value: spread, start: spread.start });

exports.CSharpExpressions = CSharpExpressions;
