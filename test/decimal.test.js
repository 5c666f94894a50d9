'use strict';

const { Decimal128 } = require('bson');
const { expect } = require('chai');
const fc = require('fast-check');
const { canonicalDecimal } = require('../codegeneration/values/decimal');

function accordingToBson(text) {
  try {
    return Decimal128.fromString(text).toString();
  } catch {
    return undefined;
  }
}

describe('Decimal128 text', () => {
  it('is accepted and spelt as bson does', () => {
    const exponent = fc.oneof(
      fc.integer({ min: -40, max: 40 }),
      fc.integer({ min: 6070, max: 6160 }),
      fc.integer({ min: -6190, max: -6130 }),
    );
    const parts = fc.tuple(fc.stringMatching(/^[+-]?[1-9]\d{0,18}(\.\d{0,14})?0{0,4}$/), exponent);
    fc.assert(
      fc.property(parts, ([digits, power]) => {
        const text = `${digits}E${power}`;
        expect(canonicalDecimal(text), text).to.equal(accordingToBson(text));
      }),
      { numRuns: 3000, seed: 128 },
    );
    for (const text of [
      '-0',
      '0E+9999',
      '0.00',
      '.5',
      '1.',
      '-inf',
      'NaN',
      '',
      '.',
      '1e',
      '1 ',
      '0x1',
    ]) {
      expect(canonicalDecimal(text), text).to.equal(accordingToBson(text));
    }
  });
});
