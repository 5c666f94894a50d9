'use strict';

// Decimal128 stays text from reader to writer, so all that is needed is to check that the text is
// exact and to spell it canonically. `bson` can do that, but it would be a quarter of a one-pair
// browser bundle; a test holds the two to the same answers.

const MAX_DIGITS = 34;
const MIN_EXPONENT = -6176;
const MAX_EXPONENT = 6111;

/**
 * The canonical spelling, or nothing if Decimal128 cannot hold the number exactly.
 * @param {string} text
 */
function canonicalDecimal(text) {
  if (/^[+-]?nan$/i.test(text)) return 'NaN';
  const sign = text[0] === '-' ? '-' : '';
  if (/^[+-]?inf(inity)?$/i.test(text)) return `${sign}Infinity`;
  const [, whole, fraction = '', power = '0'] =
    /^[+-]?(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i.exec(text) ?? [];
  if (whole === undefined) return undefined;

  let digits = (whole + fraction).replace(/^0+/, '');
  let exponent = Number(power) - fraction.length;
  if (!digits) return sign + spell('0', Math.max(MIN_EXPONENT, Math.min(MAX_EXPONENT, exponent)));

  // Trailing zeros may be traded against the exponent, in either direction, to make it fit.
  const surplus = Math.max(0, digits.length - MAX_DIGITS, MIN_EXPONENT - exponent);
  if (surplus >= digits.length || /[1-9]/.test(digits.slice(digits.length - surplus))) {
    return undefined;
  }
  digits = digits.slice(0, digits.length - surplus);
  exponent += surplus;
  const padding = Math.max(0, exponent - MAX_EXPONENT);
  if (digits.length + padding > MAX_DIGITS) return undefined;
  return sign + spell(digits + '0'.repeat(padding), exponent - padding);
}

/**
 * @param {string} digits
 * @param {number} exponent
 */
function spell(digits, exponent) {
  const scientific = exponent + digits.length - 1;
  if (exponent > 0 || scientific < -6) {
    const rest = digits.length > 1 ? `.${digits.slice(1)}` : '';
    return `${digits[0]}${rest}E${scientific < 0 ? '' : '+'}${scientific}`;
  }
  if (exponent === 0) return digits;
  const padded = digits.padStart(1 - exponent, '0');
  return `${padded.slice(0, exponent)}.${padded.slice(exponent)}`;
}

module.exports = { canonicalDecimal };
