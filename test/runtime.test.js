'use strict';

// The fast way of lexing and parsing leans on antlr4's internals. It must agree with the stock one.

const fs = require('node:fs');
const path = require('node:path');
const { expect } = require('chai');
const { compose } = require('../codegeneration/compose');
const { LANGUAGES } = require('../codegeneration/languages');
const { TokenStream } = require('../codegeneration/read/tokens');
const { statementCases, valueCases } = require('./support/cases');
const { isChosen } = require('./support/checks');

const languages = LANGUAGES.filter(({ id }) => isChosen(id));
const cases = [...valueCases(), ...statementCases()].filter(({ error }) => !error);

/** The tokens that the lexer gives one after another, before a Visitor adjusts them. */
function rawTokens(source, scan) {
  const tokens = [];
  for (let at = 0; at < source.length; at = tokens.at(-1).end)
    tokens.push(scan(source, at, source.length));
  return tokens;
}

/** Parses as compiling does, with each rule giving its name and parts as the stock tree shows them. */
function fastTree(visitor) {
  const { grammar, source } = visitor;
  const show = (part) => (part.kind === 'Token' ? visitor.text(part) : part);
  const visits = grammar.ruleNames.map((name) => (parts) => [name, ...parts.map(show)]);
  const tokens = new TokenStream(visitor, { start: 0, end: source.length });
  return grammar.parse(tokens, 'program', { visits, visitor }, () =>
    expect.fail('The fast parser refused it.'),
  );
}

function stockTree(node, ruleNames) {
  if (node.symbol) return node.symbol.text;
  const children = (node.children ?? []).filter(({ symbol }) => symbol?.type !== -1);
  return [ruleNames[node.ruleIndex], ...children.map((child) => stockTree(child, ruleNames))];
}

describe('the parse runtime', () => {
  for (const { id, reader } of languages) {
    it(`gives the stock tokens and tree for ${id}`, () => {
      const { Visitor } = reader();
      const { grammar } = Visitor.dialect;
      let trees = 0;
      for (const { source } of cases.filter(({ from }) => from === id)) {
        expect(rawTokens(source, grammar.scan), source).to.eql(
          rawTokens(source, grammar.scanStock),
        );
        let stock;
        try {
          stock = new Visitor(source).parseTree('program');
        } catch (error) {
          // A filter without its braces is read by another rule.
          if (error.code === 'E_BSONTRANSPILERS_SYNTAX') continue;
          throw error;
        }
        expect(fastTree(new Visitor(source)), source).to.eql(stockTree(stock, grammar.ruleNames));
        trees++;
      }
      expect(trees).to.be.above(10);
    });
  }

  it('never needs more than one token of lookahead', () => {
    const folder = path.join(__dirname, '..', 'lib', 'antlr');
    for (const file of fs.readdirSync(folder)) {
      expect(fs.readFileSync(path.join(folder, file), 'utf8'), file).not.to.include(
        'adaptivePredict',
      );
    }
  });

  it('is pinned', () => {
    expect(require('../package.json').dependencies.antlr4).to.match(/^\d+\.\d+\.\d+$/);
  });
});

describe('composition', () => {
  it('refuses a Generator that has a method of the Visitor', () => {
    const clashing = (Base) =>
      class extends Base {
        evaluate() {}
      };
    expect(() => compose(LANGUAGES[0].reader().Visitor, clashing)).to.throw('evaluate');
  });

  it('finds no field of a Visitor set again by a Generator, in any pair', () => {
    const fieldsOf = (Class) => Object.keys(new Class(''));
    for (const to of languages) {
      const own = fieldsOf(to.writer().Generator(class {}));
      for (const from of languages) {
        const { Visitor } = from.reader();
        expect(
          own.filter((name) => name in new Visitor('')),
          `${from.id} to ${to.id}`,
        ).to.eql([]);
      }
    }
  });
});
