'use strict';

// Everything that leans on the internals of the antlr4 runtime, which is why its version is pinned.
// test/runtime.test.js checks that the shortcuts here agree with the stock lexer and parser.

/** @import { Token, TokenStream } from './tokens' */

/** @type {any} Its typings leave out the internals. */
const antlr4 = /** @type {any} */ (require('antlr4')).default;
const { LIMITS } = require('../limits');

/**
 * @typedef {{ Lexer: any, Parser: any }} Generated
 * @typedef {(source: string, start: number, end: number) => Token} Scan The token at `start`.
 * @typedef {{ visits: (Function | undefined)[], visitor: object }} Reducer
 * @typedef {(expected: string | undefined) => never} Reject
 */

const EOF = -1;
const ASCII = 128;

// The runtime caches DFA edges for ASCII only, so lexers see one stand-in for each other class.
const LETTER = 127;
const SPACE = 12;
const LINE_SEPARATOR = 11;
const OTHER = 1;
const standIns = new Uint8Array(0x10000);

/** @param {number} code A UTF-16 unit above 127. */
function standIn(code) {
  if (standIns[code]) return standIns[code];
  const character = String.fromCharCode(code);
  if (/[\u0085\u2028\u2029]/.test(character)) return (standIns[code] = LINE_SEPARATOR);
  if (/[\s\u200b\u2060]/.test(character)) return (standIns[code] = SPACE);
  return (standIns[code] = /[\p{ID_Continue}\p{Cs}]/u.test(character) ? LETTER : OTHER);
}

/** The character stream that ANTLR's lexers expect, over the string itself. */
class Characters {
  /**
   * @param {string} source
   * @param {number} index
   * @param {number} size
   */
  constructor(source, index, size) {
    this.source = source;
    this.index = index;
    this.size = size;
  }

  LA() {
    if (this.index >= this.size) return EOF;
    const code = this.source.charCodeAt(this.index);
    return code > 127 ? standIn(code) : code;
  }

  consume() {
    this.index++;
  }

  /** @param {number} index */
  seek(index) {
    this.index = index;
  }

  mark() {}

  release() {}
}

/** A generated lexer and parser, with the fast and the stock way to run each. */
class Grammar {
  /** @type {any[]} Parsers not in use. One parse may start another, for a block or a string. */
  #idle = [];

  /** @param {Generated} generated */
  constructor({ Lexer, Parser }) {
    this.Parser = Parser;
    this.ReducingParser = reducing(Parser);
    /** @type {string[]} */
    this.ruleNames = Parser.ruleNames;
    /** @type {(string | undefined)[]} By token type. */
    this.literals = Parser.literalNames.map((/** @type {?string} */ name) => name?.slice(1, -1));
    /** @type {Record<string, number>} By name or literal text. */
    this.types = Object.assign(Object.create(null), { EOF });
    this.literals.forEach((text, type) => text && (this.types[text] = type));
    Parser.symbolicNames.forEach(
      (/** @type {?string} */ name, /** @type {number} */ type) =>
        name && (this.types[name] = type),
    );

    this.scan = walking(Lexer.dfa);
    /** @type {any} */
    let lexer;
    /** @type {Scan} */
    this.scanStock = (source, start, end) =>
      simulate((lexer ??= new Lexer(null)), source, start, end);
  }

  /** @param {string} names Of tokens, or their text, with spaces between. */
  typesOf(names) {
    return new Set(names.split(' ').map((name) => this.types[name]));
  }

  /**
   * Parses without keeping a tree: as each rule ends, its visit method turns the rule's tokens and
   * inner results into one result. A rule with no visit method leaves them to the rule around it.
   * @param {TokenStream} tokens
   * @param {string} rule
   * @param {Reducer} reducer
   * @param {Reject} reject
   */
  parse(tokens, rule, reducer, reject) {
    const parser = this.#idle.pop() ?? new this.ReducingParser();
    parser.begin(tokens, reducer, reject);
    parser[rule]();
    const [result] = parser.parts;
    // A parser that threw is in no state to be used again, and is simply not returned.
    parser.begin(null, null, null);
    this.#idle.push(parser);
    return result;
  }

  /**
   * The whole parse tree, from the stock parser.
   * @param {TokenStream} tokens
   * @param {string} rule
   * @param {(offset: number) => { line: number, column: number }} position
   * @param {Reject} reject
   */
  tree(tokens, rule, position, reject) {
    let started = false;
    const nextToken = () => {
      if (started && tokens.current.type !== EOF) tokens.consume();
      started = true;
      const { type, start, end } = tokens.current;
      const token = new antlr4.CommonToken([null, null], type, 0, start, end - 1);
      token.text = type === EOF ? '<EOF>' : tokens.source.slice(start, end);
      return Object.assign(token, position(start));
    };
    const parser = new this.Parser(new antlr4.CommonTokenStream({ nextToken }));
    parser._errHandler = new Rejecting(() => reject(undefined));
    return parser[rule]();
  }
}

/**
 * The token that the runtime's own simulator finds.
 * @param {any} lexer
 * @param {string} source
 * @param {number} start
 * @param {number} end
 * @returns {Token}
 */
function simulate(lexer, source, start, end) {
  const characters = (lexer._input = new Characters(source, start, end));
  const type = lexer._interp.match(characters, 0);
  lexer._input = null;
  return { kind: 'Token', type, start, end: characters.index };
}

/**
 * A lexer's DFA cache, with every edge filled in. The runtime would fill it as it meets input, which
 * costs a fifth of a cold start, so `npm run generate` does it once and saves it with the lexer.
 * @param {any} Lexer
 * @returns {number[][]} For each state, the token type that it accepts or 0, and then pairs of a
 *   character and the state for all from it up to the next. State 0 is the start, so as a target it
 *   means that there is no edge.
 */
function filledDfa(Lexer) {
  const lexer = new Lexer(null);
  const [dfa] = lexer._interp.decisionToDFA;
  simulate(lexer, ' ', 0, 1);
  /** @type {Map<any, { id: number, path: string }>} Each state, with some input that reaches it. */
  const states = new Map([[dfa.s0, { id: 0, path: '' }]]);
  const rows = [];
  for (const [state, { path }] of states) {
    const row = [state.isAcceptState ? state.prediction : 0];
    for (let code = 0, last = 0; code < ASCII; code++) {
      const text = path + String.fromCharCode(code);
      simulate(lexer, text, 0, text.length);
      const target = state.edges[code];
      const isDeadEnd = target.stateNumber === 0x7fffffff;
      if (!isDeadEnd && !states.has(target)) states.set(target, { id: states.size, path: text });
      const id = states.get(target)?.id ?? 0;
      if (id !== last) row.push(code, (last = id));
    }
    rows.push(row);
  }
  return rows;
}

/**
 * @param {number[][]} rows From `filledDfa`.
 * @returns {Scan}
 */
function walking(rows) {
  const types = Uint16Array.from(rows, ([type]) => type);
  const edges = new Uint16Array(rows.length * ASCII);
  rows.forEach((row, state) => {
    const first = state * ASCII;
    for (let i = 1; i < row.length; i += 2)
      edges.fill(row[i + 1], first + row[i], first + (row[i + 2] ?? ASCII));
  });
  return (source, start, end) => {
    let type = 0;
    let stop = start;
    for (let index = start, state = 0; index < end; index++) {
      const code = source.charCodeAt(index);
      state = edges[state * ASCII + (code < ASCII ? code : standIn(code))];
      if (state === 0) break;
      if (types[state] === 0) continue;
      type = types[state];
      stop = index + 1;
    }
    return { kind: 'Token', type, start, end: stop };
  };
}

/** An error strategy that gives up at the first fault, in our own words. */
class Rejecting {
  /** @param {() => never} reject */
  constructor(reject) {
    this.reportError = reject;
    this.recoverInline = reject;
  }

  sync() {}

  reportMatch() {}

  inErrorRecoveryMode() {
    return false;
  }
}

/** @param {new (input: null) => Record<string, any>} Parser */
function reducing(Parser) {
  return class extends Parser {
    /** @type {unknown[]} Tokens and results of the rules in progress. */
    parts = [];
    /** @type {number[]} For each rule in progress, its index and where its parts begin. */
    open = [];
    // Rules exit in a `finally`, so an error passes through every `exitRule` on its way out.
    failing = false;

    constructor() {
      super(null);
      this._errHandler = new Rejecting(() => this.fail(undefined));
    }

    /**
     * @param {any} tokens
     * @param {any} reducer
     * @param {any} reject
     */
    begin(tokens, reducer, reject) {
      this._input = tokens;
      this.reducer = reducer;
      this.reject = reject;
      this.parts.length = 0;
    }

    /**
     * @param {string | undefined} expected
     * @returns {never}
     */
    fail(expected) {
      this.failing = true;
      throw this.reject(expected);
    }

    /** @param {number} type */
    match(type) {
      if (this._input.current.type !== type) this.fail(this.literalNames[type]?.slice(1, -1));
      this.consume();
    }

    consume() {
      const token = this._input.current;
      if (token.type === EOF) return;
      this.parts.push(token);
      this.failing = true;
      this._input.consume();
      this.failing = false;
    }

    enterOuterAlt() {}

    /**
     * @param {unknown} _context
     * @param {number} _state
     * @param {number} rule
     */
    enterRule(_context, _state, rule) {
      if (this.open.push(rule, this.parts.length) <= 2 * LIMITS.rules) return;
      this.failing = true;
      this._input.refuseDepth();
    }

    exitRule() {
      if (this.failing) return;
      const { parts, open, reducer } = this;
      const from = /** @type {number} */ (open.pop());
      const visit = reducer.visits[/** @type {number} */ (open.pop())];
      if (visit === undefined) return;
      this.failing = true;
      const own = parts.length === from + 1 ? [parts.pop()] : parts.splice(from);
      parts.push(visit.call(reducer.visitor, own));
      this.failing = false;
    }
  };
}

exports.EOF = EOF;
exports.filledDfa = filledDfa;
exports.Grammar = Grammar;
