'use strict';

/** @import { Entry, Keyword, Node, Of, Span } from '../nodes' */
/** @import { ErrorKind } from '../errors' */
/** @import { WarningKind } from '../diagnostics' */
/** @import { Grammar } from './runtime' */
/** @import { Token } from './tokens' */

const { Diagnostics, excerpt } = require('../diagnostics');
const { LIMITS } = require('../limits');
const { BSON_KINDS, NOWHERE, array, document, make } = require('../nodes');
const { withPlainLineEnds, withoutFences, withoutPrompts } = require('./pasted');
const { simulating } = require('./runtime');
const { TokenStream } = require('./tokens');

/**
 * @typedef {(operand: Node) => Node} Suffix What a call, member or index rule is visited into.
 *
 * @typedef {object} Operator A token, or a rule's result, that stands before or between operands.
 * @property {'Operator'} kind
 * @property {string} operator Its key in `precedence`.
 * @property {(...operands: Node[]) => Node} [apply] In place of `prefix` or `infix`.
 * @property {number} start
 * @property {number} end
 *
 * @typedef {object} Dialect What a Visitor says of its language's text.
 * @property {Grammar} grammar
 * @property {() => any} symbols Loads its table from lib/symbols/.
 * @property {Record<string, number>} [precedence] From `precedenceOf`.
 * @property {{ first: RegExp, more: RegExp }} [prompts]
 */

/** @type {WeakMap<object, (Function | undefined)[]>} Each Visitor's visit methods, by rule. */
const visitsByClass = new WeakMap();

/**
 * Operators from the loosest to the tightest, a level a string. A level that starts with `right`
 * groups to the right, and `-_` stands for the prefix `-`. An unlisted prefix binds tightest.
 * @param {string[]} levels
 */
function precedenceOf(levels) {
  /** @type {Record<string, number>} Odd where the operator groups to the right. */
  const table = Object.create(null);
  levels.forEach((level, index) => {
    const operators = level.split(' ');
    const right = operators[0] === 'right' ? Number(Boolean(operators.shift())) : 0;
    for (const operator of operators) table[operator] = 2 * index + 2 + right;
  });
  return table;
}

/**
 * @param {Span} first
 * @param {Span} last
 * @returns {Span}
 */
function between(first, last) {
  return { start: first.start, end: last.end };
}

/** @param {Span[]} parts */
function spanOf(parts) {
  return between(parts[0], parts[parts.length - 1]);
}

/**
 * A rule's parts without its tokens.
 * @param {any[]} parts
 * @returns {any[]}
 */
function withoutTokens(parts) {
  return parts.filter((part) => part.kind !== 'Token');
}

/** @type {(part: any, type: number) => boolean} */
const isToken = (part, type) => part?.kind === 'Token' && part.type === type;

/** @param {Node} node */
const linksOf = (node) => ('links' in node ? node.links + 1 : 1);

/** The first layer of every Visitor: from text to syntax. */
class Parsing {
  /** @type {Dialect} Each Visitor gives its own. */
  static dialect;

  /** @type {Span[]} */
  comments = [];
  parses = 0;
  /** Whether the text is a row of the symbol table. */
  isRow = false;

  /**
   * @param {string} text
   * @param {import('../../types').TranspileOptions} [options]
   */
  constructor(text, options = { to: 'object' }) {
    /** @type {Dialect} */
    this.dialect = new.target.dialect;
    this.grammar = this.dialect.grammar;
    this.options = options;
    this.diagnostics = new Diagnostics(withPlainLineEnds(text));
    if (text.length > LIMITS.input) {
      this.fail('Range', 'The input is longer than the limit of 4 MiB.', NOWHERE);
    }
    const { prompts } = this.dialect;
    const unfenced = withoutFences(this.diagnostics.source);
    this.source = prompts ? withoutPrompts(unfenced, prompts) : unfenced;
  }

  /**
   * @param {ErrorKind} kind
   * @param {string} message
   * @param {Span} span
   * @returns {never}
   */
  fail(kind, message, span) {
    throw this.diagnostics.error(kind, message, span);
  }

  /**
   * @param {WarningKind} kind
   * @param {string} message
   * @param {Span} span
   */
  warn(kind, message, span) {
    this.diagnostics.warn(kind, message, span);
  }

  /** @param {Span} span */
  text(span) {
    return this.source.slice(span.start, span.end);
  }

  /**
   * The text, as a message may quote it.
   * @param {Span} span
   */
  quoted(span) {
    return excerpt(this.text(span));
  }

  /**
   * Sees each token before the parser does, and may change its type or end, or insert another.
   * @param {Token} token
   * @param {TokenStream} _tokens
   * @returns {Token}
   */
  adjustToken(token, _tokens) {
    return token;
  }

  /**
   * Parses the input, or a part of it that the lexer took for one token.
   * @param {string} rule
   * @param {Span} [span]
   * @returns {any} What the rule's visit method gives.
   */
  parse(rule, span = { start: 0, end: this.source.length }) {
    const tokens = new TokenStream(this, span);
    if (++this.parses > LIMITS.parses) tokens.refuseDepth();
    const reducer = { visits: this.visitMethods(), visitor: this };
    const result = this.grammar.parse(tokens, rule, reducer, (expected) => {
      throw require('./syntax-errors').syntaxError(tokens, expected);
    });
    this.parses--;
    return result;
  }

  /** @returns {Node[]} */
  parseProgram() {
    return this.parse('program');
  }

  /**
   * Whether the input starts as a filter does that was typed without its braces.
   * @param {number[]} keyTypes
   * @param {number} separator
   */
  startsWithKey(keyTypes, separator) {
    if (/^\s*[[{]/.test(this.source)) return false;
    const tokens = new TokenStream(this, { start: 0, end: this.source.length });
    return (
      keyTypes.includes(tokens.current.type) && tokens.peek(tokens.current.end).type === separator
    );
  }

  /**
   * What stands between the commas of a list. Grammars write one as `item? (',' item?)*`, which needs
   * no lookahead for a trailing comma but lets a doubled one through.
   * @param {any[]} parts
   * @param {(comma: Token) => Node} [gap] Gives the item that a gap stands for, if it is allowed.
   * @returns {any[]}
   */
  itemsOf(parts, gap) {
    const comma = this.grammar.types[','];
    const items = [];
    let isDue = true;
    for (const part of parts) {
      if (part.kind !== 'Token') {
        items.push(part);
        isDue = false;
      } else if (part.type === comma) {
        if (isDue)
          items.push(
            gap ? gap(part) : this.fail('Syntax', 'A value is missing before this comma.', part),
          );
        isDue = true;
      }
    }
    // An array that has been pushed to keeps room for sixteen more items; its copy does not.
    return items.slice();
  }

  /**
   * @param {string} rule
   * @param {import('./runtime').TreeClasses} classes
   */
  parseTree(rule, classes) {
    if (!this.grammar.ruleNames.includes(rule)) {
      const rules = this.grammar.ruleNames.join(', ');
      this.fail('Argument', `The rule must be one of: ${rules}.`, NOWHERE);
    }
    const span = { start: 0, end: this.source.length };
    const tokens = new TokenStream(this, span, simulating(new classes.Lexer(null)));
    const position = (/** @type {number} */ offset) => this.diagnostics.position(offset);
    return this.grammar.tree(classes, tokens, rule, position, (expected) => {
      throw require('./syntax-errors').syntaxError(tokens, expected);
    });
  }

  visitMethods() {
    let visits = visitsByClass.get(this.constructor);
    if (!visits) {
      visits = this.grammar.ruleNames.map(
        (rule) => /** @type {any} */ (this)[`visit${rule[0].toUpperCase()}${rule.slice(1)}`],
      );
      visitsByClass.set(this.constructor, visits);
    }
    return visits;
  }

  /**
   * @param {any[]} parts
   * @returns {Node[]}
   */
  visitProgram(parts) {
    return withoutTokens(parts);
  }

  /**
   * @param {any[]} parts
   * @returns {Node}
   */
  visitInterpolation([expression]) {
    return expression;
  }

  /**
   * @param {any[]} parts
   * @returns {any}
   */
  visitBlock(parts) {
    return this.block(withoutTokens(parts), spanOf(parts));
  }

  /**
   * @param {Node[]} statements
   * @param {Span} span
   * @returns {Of<'Block'>}
   */
  block(statements, { start, end }) {
    return { kind: 'Block', body: () => statements, start, end };
  }

  /**
   * Applies precedence to a flat run of operands, suffixes and operators.
   * @param {any[]} parts
   * @returns {Node}
   */
  visitExpression(parts) {
    if (parts.length === 1) return parts[0];
    const precedence = this.dialect.precedence ?? {};
    let next = 0;
    /** @returns {Operator} */
    const operatorAt = (/** @type {any} */ part) =>
      part.kind === 'Token' ? { ...part, operator: this.text(part) } : part;

    /** @type {(least: number, depth: number) => Node} */
    const climb = (least, depth) => {
      let left = parts[next++];
      if (depth > LIMITS.nesting) {
        this.fail('Range', `More than ${LIMITS.nesting} operators are nested here.`, left);
      }
      if (left.kind === 'Token' || left.kind === 'Operator') {
        const { operator, apply } = operatorAt(left);
        const operand = climb(precedence[`${operator}_`] ?? Infinity, depth + 1);
        left = apply ? apply(operand) : this.prefix(operator, operand, between(left, operand));
      }
      while (typeof parts[next] === 'function') left = parts[next++](left);
      while (next < parts.length) {
        const { operator, apply } = operatorAt(parts[next]);
        const level = precedence[operator];
        if (level < least) break;
        next++;
        const right = climb(level % 2 ? level : level + 1, depth + 1);
        left = apply ? apply(left, right) : this.infix(operator, left, right);
      }
      return left;
    };
    return climb(0, 0);
  }

  /**
   * @param {string} operator
   * @param {Node} operand
   * @param {Span} span
   * @returns {Node}
   */
  prefix(operator, operand, span) {
    return { kind: 'Prefix', operator, operand, start: span.start, end: span.end };
  }

  /**
   * @param {string} operator
   * @param {Node} left
   * @param {Node} right
   * @returns {Node}
   */
  infix(operator, left, right) {
    const links = linksOf(left);
    return { kind: 'Infix', operator, left, right, links, start: left.start, end: right.end };
  }

  /**
   * @param {Span} span
   * @param {string} [name]
   * @returns {Of<'Name'>}
   */
  name(span, name = this.text(span)) {
    return { kind: 'Name', name, start: span.start, end: span.end };
  }

  /**
   * @param {Node} object
   * @param {Span} token
   * @param {string} [name]
   * @returns {Of<'Member'>}
   */
  member(object, token, name = this.text(token)) {
    const links = linksOf(object);
    return { kind: 'Member', object, name, links, start: object.start, end: token.end };
  }

  /**
   * @param {Node} object
   * @param {Node} index
   * @param {Span} last The closing bracket.
   * @returns {Of<'Index'>}
   */
  index(object, index, last) {
    const links = linksOf(object);
    return { kind: 'Index', object, index, links, start: object.start, end: last.end };
  }

  /**
   * @param {Node} callee
   * @param {Node[]} args
   * @param {Span} last The closing bracket.
   * @param {Keyword[]} [keywords]
   * @returns {Of<'Call'>}
   */
  call(callee, args, last, keywords = []) {
    const links = linksOf(callee);
    return { kind: 'Call', callee, args, keywords, links, start: callee.start, end: last.end };
  }

  /**
   * A list literal. One that holds only literals needs no working out, and is an Array at once.
   * @param {Node[]} items
   * @param {Span} span
   * @returns {Node}
   */
  list(items, span) {
    if (items.every((item) => BSON_KINDS.has(item.kind))) return array(items, span);
    return { kind: 'List', items, start: span.start, end: span.end };
  }

  /**
   * A map literal, likewise.
   * @param {Entry[]} entries
   * @param {Span} span
   * @returns {Node}
   */
  map(entries, span) {
    const plain = entries.every(({ value, computed }) => !computed && BSON_KINDS.has(value.kind));
    if (plain) return this.documentFrom(entries, span);
    return { kind: 'Map', entries, start: span.start, end: span.end };
  }

  /**
   * An entry whose key is an expression.
   * @param {Node} key
   * @param {Node} value
   * @returns {Entry}
   */
  entry(key, value) {
    if (key.kind === 'String') return { key: key.value, value, start: key.start };
    return { key: this.text(key), value, start: key.start, computed: key };
  }

  /**
   * The document that a literal's entries make, by this language's rules for keys.
   * @param {Entry[]} entries
   * @param {Span} span
   * @returns {Node}
   */
  documentFrom(entries, span) {
    return document(entries, span);
  }

  /**
   * Syntax that is refused only if its value is needed.
   * @param {string} what As it starts a sentence: "A list comprehension".
   * @param {Span} span
   */
  unsupported(what, span) {
    return make('Unsupported', { what }, span);
  }
}

exports.Parsing = Parsing;
exports.between = between;
exports.isToken = isToken;
exports.precedenceOf = precedenceOf;
exports.spanOf = spanOf;
exports.withoutTokens = withoutTokens;
