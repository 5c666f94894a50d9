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

    const simulator = new Lexer(null)._interp;
    /** @type {Scan} */
    this.scanStock = (source, start, end) => {
      const characters = new Characters(source, start, end);
      simulator.recog._input = characters;
      const type = simulator.match(characters, 0);
      simulator.recog._input = null;
      return { kind: 'Token', type, start, end: characters.index };
    };
    this.scan = walkingDfa(simulator.decisionToDFA[0], this.scanStock);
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
 * Follows the edges that the lexer's simulator has cached, and asks it only for a new one.
 * @param {any} dfa
 * @param {Scan} simulate
 * @returns {Scan}
 */
function walkingDfa(dfa, simulate) {
  const DEAD_END = 0x7fffffff;
  return (source, start, end) => {
    let state = dfa.s0;
    if (state === null) return simulate(source, start, end);
    let type = 0;
    let stop = start;
    for (let index = start; index < end; index++) {
      const code = source.charCodeAt(index);
      const { edges } = state;
      state = edges === null ? undefined : edges[code > 127 ? standIn(code) : code];
      if (state === undefined) return simulate(source, start, end);
      if (state.stateNumber === DEAD_END) break;
      if (state.isAcceptState) {
        type = state.prediction;
        stop = index + 1;
      }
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
exports.Grammar = Grammar;
