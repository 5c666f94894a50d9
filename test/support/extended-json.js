'use strict';

// Reads the Extended JSON in which cases state what they expect, sharing no code with the product.
// `EJSON.parse` will not do: it reorders integer-like keys, reads `1.0` as an integer, rounds large
// integers and turns the `$regex` operator into a regular expression.

const { TYPE, get, make, scalar } = require('./raw-bson');

const TOKEN = /\s*("(?:[^"\\]|\\.)*"|-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null|[{}[\]:,])/y;

function number(text) {
  if (/[.eE]/.test(text)) return make.double(Number(text));
  const value = BigInt(text);
  if (BigInt.asIntN(32, value) === value) return make.int32(Number(value));
  return BigInt.asIntN(64, value) === value ? make.int64(value) : make.double(Number(text));
}

function date(value) {
  if (value.type === TYPE.int64) return { type: TYPE.date, bytes: value.bytes };
  return make.date(value.type === TYPE.string ? Date.parse(scalar(value)) : scalar(value));
}

const field = (node, key) => scalar(get(node, key));

/** By the sorted keys of a wrapper; each takes the values in that order. */
const WRAPPERS = new Map(
  Object.entries({
    $oid: (hex) => make.objectId(scalar(hex)),
    $symbol: (text) => make.symbol(scalar(text)),
    $numberInt: (text) => make.int32(Number(scalar(text))),
    $numberLong: (text) => make.int64(scalar(text)),
    $numberDouble: (text) => make.double(Number(scalar(text))),
    $numberDecimal: (text) => make.decimal(scalar(text)),
    $binary: (value) =>
      make.binary(
        Buffer.from(field(value, 'base64'), 'base64'),
        parseInt(field(value, 'subType'), 16),
      ),
    $uuid: (text) => make.binary(Buffer.from(scalar(text).replaceAll('-', ''), 'hex'), 4),
    $code: (text) => make.code(scalar(text)),
    '$code,$scope': (text, scope) => make.codeWithScope(scalar(text), scope),
    $timestamp: (value) => make.timestamp(field(value, 't'), field(value, 'i')),
    $regularExpression: (value) => make.regex(field(value, 'pattern'), field(value, 'options')),
    $dbPointer: (value) => make.dbPointer(field(value, '$ref'), get(value, '$id')),
    $date: date,
    $minKey: () => make.constant('minKey'),
    $maxKey: () => make.constant('maxKey'),
    $undefined: () => make.constant('undefined'),
  }),
);

function documentOrWrapper(entries) {
  const node = make.document(entries);
  const keys = entries.map(([key]) => key).sort();
  const unwrap = WRAPPERS.get(keys.join());
  return unwrap ? unwrap(...keys.map((key) => get(node, key))) : node;
}

/** The BSON tree that a text of Extended JSON stands for. */
function parseExtendedJson(text) {
  // Once the text is known to be JSON, the walk below need not check its punctuation.
  JSON.parse(text);
  let at = 0;

  function next() {
    TOKEN.lastIndex = at;
    const [, token] = TOKEN.exec(text);
    at = TOKEN.lastIndex;
    return token;
  }

  function until(close, read) {
    const results = [];
    for (let token = next(); token !== close; token = next()) {
      if (token !== ',') results.push(read(token));
    }
    return results;
  }

  function entry(key) {
    next();
    return [JSON.parse(key), value(next())];
  }

  function value(token) {
    if (token === '{') return documentOrWrapper(until('}', entry));
    if (token === '[') return make.array(until(']', value));
    if (token === 'null') return make.constant('null');
    if (token === 'true' || token === 'false') return make.boolean(token === 'true');
    return token.startsWith('"') ? make.string(JSON.parse(token)) : number(token);
  }

  return value(next());
}

module.exports = { parseExtendedJson };
