'use strict';

// Random BSON for fast-check. Each value comes as canonical Extended JSON and as bytes, and the two
// are built side by side: neither is derived from the other, or from the transpiler.

const { BSON } = require('bson');
const fc = require('fast-check');
const { TYPE, encode, make } = require('./raw-bson');

/** Text that is an escape, an interpolation, a comment or a line break in at least one language. */
const HOSTILE_TEXT = [
  ...['"', "'", '`', '"""', "'''", '"#', '\\', '\\\\', '\\u0041', '\\u000a', '\\x41', '\\d', '\\/'],
  ...[
    '$x',
    '${x}',
    '{$x}',
    '#{x}',
    '#$x',
    '#@x',
    '{x}',
    '{',
    '}',
    '%s',
    '?>',
    '<?php',
    '</script>',
  ],
  ...[
    '/',
    '//',
    '/*',
    '*/',
    '#',
    '\n',
    '\r',
    '\r\n',
    '\t',
    '\b',
    '\f',
    '\v',
    '\x01',
    '\x1b',
    '\x7f',
  ],
  ...[
    '\x85',
    '\xa0',
    '\u2028',
    '\u2029',
    '\u202e',
    '\u200b',
    '\ufeff',
    '\ufffd',
    '\uffff',
    '\u0301',
  ],
  ...['é', '日本', '😀', '\u{10ffff}', ' ', '0', '1', 'a', 'F'],
];

const HOSTILE_KEYS = [
  ...['', ' ', '0', '1', '2', '10', '01', '-1', '1.5', '4294967294', '4294967295', '_id', 'a.b'],
  ...[
    '__proto__',
    'constructor',
    'toString',
    'toBSON',
    '_bsontype',
    'length',
    'class',
    'nil',
    'None',
  ],
  ...['$gt', '$set', '$type', '$regex', '$options', '$ref', '$id'],
];

const textOf = (pieces) =>
  fc.oneof(
    { weight: 3, arbitrary: fc.string({ unit: fc.constantFrom(...pieces), maxLength: 6 }) },
    { weight: 1, arbitrary: fc.string({ unit: 'binary', maxLength: 6 }) },
    { weight: 1, arbitrary: fc.string() },
  );

const text = textOf([...HOSTILE_TEXT, '\0']);
const textWithoutNul = textOf(HOSTILE_TEXT).filter((value) => !value.includes('\0'));
const key = fc.oneof(
  fc.constantFrom(...HOSTILE_KEYS),
  fc.stringMatching(/^[a-z]{1,8}$/),
  textWithoutNul,
);

/** Each edge, with its neighbours and its negation, as far as they fit in so many bits. */
const near = (edges, bits) =>
  fc.constantFrom(
    ...edges
      .flatMap((edge) => [edge - 1n, edge, edge + 1n])
      .flatMap((value) => [value, -value])
      .filter((value) => BigInt.asIntN(bits, value) === value),
  );

const integer = (bits) =>
  fc.oneof(
    near([0n, 2n ** 31n, 2n ** 32n, 2n ** 53n, 2n ** 63n], bits),
    fc.bigInt(-(2n ** BigInt(bits - 1)), 2n ** BigInt(bits - 1) - 1n),
  );

const double = fc.oneof(
  fc.constantFrom(0, -0, 1, -1, 0.1, 1e-7, 1e21, 1e22, 2 ** 31, 2 ** 53, 2 ** 63, 0.1 + 0.2),
  fc.constantFrom(NaN, Infinity, -Infinity, Number.MIN_VALUE, Number.MAX_VALUE),
  fc.integer().map((value) => value / 100),
  fc.double(),
);

const millis = fc.oneof(
  // The epoch, years 1 and 10000, the Gregorian reform, and the ends of nanosecond and JavaScript time.
  near(
    [0n, 62135596800000n, 253402300800000n, 12219292800000n, 9223372036854n, 8640000000000000n],
    64,
  ),
  fc.bigInt(-62135596800000n, 253402300799999n),
  fc.bigInt(0n, 2000000000000n),
  integer(64),
);

const word = fc.oneof(
  fc.constantFrom(0, 1, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1),
  fc.nat(2 ** 31 - 1),
);
const bytes = (minLength, maxLength) =>
  fc.uint8Array({ minLength, maxLength }).map((data) => Buffer.from(data));

const DECIMAL_BIAS = 6176;
const decimalBits = fc.oneof(
  { weight: 1, arbitrary: fc.constantFrom(0x7cn << 120n, 0x78n << 120n, 0xf8n << 120n) },
  {
    weight: 9,
    arbitrary: fc
      .tuple(
        fc.bigInt(0n, 1n),
        fc.oneof(fc.integer({ min: -8, max: 2 }), fc.integer({ min: -DECIMAL_BIAS, max: 6111 })),
        fc.oneof(fc.bigInt(0n, 100000n), fc.bigInt(0n, 10n ** 34n - 1n)),
      )
      .map(
        ([sign, exponent, digits]) =>
          (sign << 127n) | (BigInt(exponent + DECIMAL_BIAS) << 113n) | digits,
      ),
  },
);

const sample = (json, node) => ({ ejson: JSON.stringify(json), node });

function doubleSample(value) {
  const digits = Object.is(value, -0) ? '-0' : String(value);
  return sample(
    { $numberDouble: /^-?\d+$/.test(digits) ? `${digits}.0` : digits },
    make.double(value),
  );
}

function decimalSample(bits) {
  const data = Buffer.from(bits.toString(16).padStart(32, '0'), 'hex').reverse();
  const $numberDecimal = new BSON.Decimal128(data).toString();
  return sample({ $numberDecimal }, { type: TYPE.decimal, bytes: data });
}

function binarySample([data, subtype]) {
  const subType = subtype.toString(16).padStart(2, '0');
  return sample(
    { $binary: { base64: data.toString('base64'), subType } },
    make.binary(data, subtype),
  );
}

const objectIdSample = (data) =>
  sample({ $oid: data.toString('hex') }, make.objectId(data.toString('hex')));

const documentSample = (entries) => ({
  ejson: `{${entries.map(([name, { ejson }]) => `${JSON.stringify(name)}:${ejson}`).join()}}`,
  node: make.document(entries.map(([name, { node }]) => [name, node])),
});

const arraySample = (samples) => ({
  ejson: `[${samples.map(({ ejson }) => ejson).join()}]`,
  node: make.array(samples.map(({ node }) => node)),
});

const documentOf = (value, maxLength) =>
  fc
    .uniqueArray(fc.tuple(key, value), { selector: ([name]) => name, maxLength })
    .map(documentSample);

const string = text.map((value) => sample(value, make.string(value)));
const int32 = integer(32).map((value) =>
  sample({ $numberInt: `${value}` }, make.int32(Number(value))),
);

const everyday = fc.oneof(
  { weight: 3, arbitrary: string },
  int32,
  integer(64).map((value) => sample({ $numberLong: `${value}` }, make.int64(value))),
  { weight: 2, arbitrary: double.map(doubleSample) },
  decimalBits.map(decimalSample),
  {
    weight: 2,
    arbitrary: millis.map((value) =>
      sample({ $date: { $numberLong: `${value}` } }, make.date(value)),
    ),
  },
  bytes(12, 12).map(objectIdSample),
  fc.constantFrom(
    sample(true, make.boolean(true)),
    sample(false, make.boolean(false)),
    sample(null, make.constant('null')),
    sample({ $minKey: 1 }, make.constant('minKey')),
    sample({ $maxKey: 1 }, make.constant('maxKey')),
  ),
  fc
    .tuple(
      textWithoutNul,
      fc.subarray([...'imsx']).map((flags) => flags.join('')),
    )
    .map(([pattern, options]) =>
      sample({ $regularExpression: { pattern, options } }, make.regex(pattern, options)),
    ),
  fc
    .oneof(
      fc.tuple(bytes(0, 20), fc.constantFrom(0, 1, 128)),
      fc.tuple(bytes(16, 16), fc.constantFrom(3, 4, 5)),
    )
    .map(binarySample),
  fc.tuple(word, word).map(([t, i]) => sample({ $timestamp: { t, i } }, make.timestamp(t, i))),
  text.map(($code) => sample({ $code }, make.code($code))),
);

/** Types that some drivers lack. They are rare, since one refusal hides the rest of its document. */
const exotic = fc.oneof(
  text.map(($symbol) => sample({ $symbol }, make.symbol($symbol))),
  fc.tuple(bytes(0, 8), fc.constantFrom(2, 6, 129, 255)).map(binarySample),
  fc.tuple(text, documentOf(fc.oneof(string, int32), 2)).map(([code, scope]) => ({
    ejson: `{"$code":${JSON.stringify(code)},"$scope":${scope.ejson}}`,
    node: make.codeWithScope(code, scope.node),
  })),
  fc.constant(sample({ $undefined: true }, make.constant('undefined'))),
  bytes(12, 12)
    .map(objectIdSample)
    .map((id) => ({
      ejson: `{"$dbPointer":{"$ref":"shop.orders","$id":${id.ejson}}}`,
      node: make.dbPointer('shop.orders', id.node),
    })),
);

const leaf = fc.oneof({ weight: 60, arbitrary: everyday }, exotic);

function valueUpTo(depth) {
  if (depth === 0) return leaf;
  const inner = valueUpTo(depth - 1);
  const array = fc.array(inner, { maxLength: 4 }).map(arraySample);
  return fc.oneof({ weight: 5, arbitrary: leaf }, array, documentOf(inner, 4));
}

const withHex = ({ ejson, node }) => ({
  ejson,
  hex: encode(make.document([['v', node]])).toString('hex'),
});

/** `{ ejson, hex }`, where `hex` is the BSON of `{ v: value }`. */
const bsonValue = valueUpTo(3).map(withHex);
const bsonDocument = documentOf(valueUpTo(2), 6).map(withHex);

/** Values past the sizes at which compilers and macros give up, as `{ id, ejson, hex }`. */
function largeValues() {
  const range = (length, item) => Array.from({ length }, (_, index) => item(index));
  const number = (value) => sample(value, make.int32(value));
  const id = (index) =>
    objectIdSample(Buffer.from(`65f1c0de${`${index}`.padStart(16, '0')}`, 'hex'));
  const nest = (inner, level) =>
    level % 3 ? documentSample([['a', inner]]) : arraySample([inner]);
  return Object.entries({
    '2,000 keys': documentSample(range(2000, (index) => [`key${index}`, number(index)])),
    '5,000 numbers': documentSample([['list', arraySample(range(5000, number))]]),
    '500 ObjectIds': documentSample([
      ['_id', documentSample([['$in', arraySample(range(500, id))]])],
    ]),
    // With the `{ v: … }` around it, as deep as drivers and the server go.
    '100 levels': range(99, (level) => level).reduce(nest, number(1)),
  }).map(([name, value]) => ({ id: name, ...withHex(value) }));
}

module.exports = { bsonDocument, bsonValue, largeValues };
