'use strict';

// BSON as a tree that loses nothing: key order, repeated keys and every byte of every scalar.
// A node is `{ type, entries }` for a document or an array, and `{ type, bytes }` for the rest.

const { BSON } = require('bson');

const TYPE = {
  double: 0x01,
  string: 0x02,
  document: 0x03,
  array: 0x04,
  binary: 0x05,
  undefined: 0x06,
  objectId: 0x07,
  boolean: 0x08,
  date: 0x09,
  null: 0x0a,
  regex: 0x0b,
  dbPointer: 0x0c,
  code: 0x0d,
  symbol: 0x0e,
  codeWithScope: 0x0f,
  int32: 0x10,
  timestamp: 0x11,
  int64: 0x12,
  decimal: 0x13,
  maxKey: 0x7f,
  minKey: 0xff,
};

const FIXED_SIZE = {
  [TYPE.double]: 8,
  [TYPE.undefined]: 0,
  [TYPE.objectId]: 12,
  [TYPE.boolean]: 1,
  [TYPE.date]: 8,
  [TYPE.null]: 0,
  [TYPE.int32]: 4,
  [TYPE.timestamp]: 8,
  [TYPE.int64]: 8,
  [TYPE.decimal]: 16,
  [TYPE.maxKey]: 0,
  [TYPE.minKey]: 0,
};

function sizeAt(type, bytes, at) {
  if (type in FIXED_SIZE) return FIXED_SIZE[type];
  if (type === TYPE.regex) return bytes.indexOf(0, bytes.indexOf(0, at) + 1) + 1 - at;
  const length = bytes.readInt32LE(at);
  if ([TYPE.document, TYPE.array, TYPE.codeWithScope].includes(type)) return length;
  if ([TYPE.string, TYPE.code, TYPE.symbol].includes(type)) return length + 4;
  if (type === TYPE.binary) return length + 5;
  if (type === TYPE.dbPointer) return length + 16;
  throw new Error(`Unknown BSON type ${type}`);
}

/** The tree of a document's bytes, given as a Buffer or in hex. */
function decode(input, type = TYPE.document) {
  const bytes = typeof input === 'string' ? Buffer.from(input, 'hex') : Buffer.from(input);
  const entries = [];
  for (let at = 4; bytes[at] !== 0;) {
    const childType = bytes[at];
    const start = bytes.indexOf(0, at + 1) + 1;
    const end = start + sizeAt(childType, bytes, start);
    const child = bytes.subarray(start, end);
    const nested = childType === TYPE.document || childType === TYPE.array;
    entries.push([
      bytes.toString('utf8', at + 1, start - 1),
      nested ? decode(child, childType) : { type: childType, bytes: child },
    ]);
    at = end;
  }
  return { type, entries };
}

function written(size, method, value) {
  const bytes = Buffer.alloc(size);
  bytes[method](value);
  return bytes;
}

const int32Bytes = (value) => written(4, 'writeInt32LE', value);
const int64Bytes = (value) => written(8, 'writeBigInt64LE', BigInt(value));
const cstring = (text) => Buffer.from(`${text}\0`);
const stringBytes = (text) => Buffer.concat([int32Bytes(cstring(text).length), cstring(text)]);
const withLength = (bytes) => Buffer.concat([int32Bytes(bytes.length + 4), bytes]);

/** The bytes of a node: for a document, the whole BSON document. */
function encode(node) {
  if (!node.entries) return node.bytes;
  const parts = node.entries.flatMap(([key, child]) => [
    Buffer.of(child.type),
    cstring(key),
    encode(child),
  ]);
  return withLength(Buffer.concat([...parts, Buffer.of(0)]));
}

/** Node constructors, by type. */
const make = {
  document: (entries) => ({ type: TYPE.document, entries }),
  array: (nodes) => ({
    type: TYPE.array,
    entries: nodes.map((node, index) => [String(index), node]),
  }),
  double: (value) => ({
    type: TYPE.double,
    bytes: written(8, 'writeDoubleLE', value),
  }),
  int32: (value) => ({ type: TYPE.int32, bytes: int32Bytes(value) }),
  int64: (value) => ({ type: TYPE.int64, bytes: int64Bytes(value) }),
  decimal: (text) => ({
    type: TYPE.decimal,
    bytes: Buffer.from(BSON.Decimal128.fromString(text).bytes),
  }),
  date: (millis) => ({ type: TYPE.date, bytes: int64Bytes(millis) }),
  boolean: (value) => ({ type: TYPE.boolean, bytes: Buffer.of(value ? 1 : 0) }),
  string: (text) => ({ type: TYPE.string, bytes: stringBytes(text) }),
  symbol: (text) => ({ type: TYPE.symbol, bytes: stringBytes(text) }),
  code: (text) => ({ type: TYPE.code, bytes: stringBytes(text) }),
  codeWithScope: (text, scope) => ({
    type: TYPE.codeWithScope,
    bytes: withLength(Buffer.concat([stringBytes(text), encode(scope)])),
  }),
  objectId: (hex) => ({ type: TYPE.objectId, bytes: Buffer.from(hex, 'hex') }),
  dbPointer: (namespace, id) => ({
    type: TYPE.dbPointer,
    bytes: Buffer.concat([stringBytes(namespace), id.bytes]),
  }),
  regex: (pattern, flags) => ({
    type: TYPE.regex,
    bytes: Buffer.concat([cstring(pattern), cstring([...flags].sort().join(''))]),
  }),
  timestamp: (seconds, increment) => ({
    type: TYPE.timestamp,
    bytes: Buffer.concat([increment, seconds].map((word) => written(4, 'writeUInt32LE', word))),
  }),
  binary(data, subtype) {
    // The old binary subtype repeats its length inside the payload.
    const payload = subtype === 2 ? Buffer.concat([int32Bytes(data.length), data]) : data;
    return {
      type: TYPE.binary,
      bytes: Buffer.concat([int32Bytes(payload.length), Buffer.of(subtype), payload]),
    };
  },
  /** `null`, `undefined`, `minKey` or `maxKey`. */
  constant: (name) => ({ type: TYPE[name], bytes: Buffer.alloc(0) }),
};

/** The tree of plain objects, arrays, strings, integers and booleans, which may hold nodes. */
function tree(value) {
  if (value === null) return make.constant('null');
  if (typeof value === 'string') return make.string(value);
  if (typeof value === 'boolean') return make.boolean(value);
  if (typeof value === 'number') return make.int32(value);
  if (typeof value === 'bigint') return make.int64(value);
  if (Array.isArray(value)) return make.array(value.map(tree));
  if (value.bytes || value.entries) return value;
  return make.document(
    Object.entries(value)
      .filter(([, child]) => child !== undefined)
      .map(([key, child]) => [key, tree(child)]),
  );
}

const get = (node, key) => node?.entries?.find(([name]) => name === key)?.[1];
const items = (node) => node?.entries?.map(([, child]) => child) ?? [];
const firstKey = (node) => node?.entries?.[0]?.[0];

/** A copy of a document with one field replaced or added last. */
function withField(node, key, value) {
  if (!get(node, key)) return make.document([...node.entries, [key, value]]);
  return make.document(node.entries.map(([name, child]) => [name, name === key ? value : child]));
}

const without = (node, ...keys) =>
  make.document(node.entries.filter(([key]) => !keys.includes(key)));

/** The JavaScript value of a string, number, boolean or date (as milliseconds); else undefined. */
function scalar(node) {
  switch (node?.type) {
    case TYPE.string:
      return node.bytes.toString('utf8', 4, node.bytes.length - 1);
    case TYPE.double:
      return node.bytes.readDoubleLE();
    case TYPE.int32:
      return node.bytes.readInt32LE();
    case TYPE.int64:
    case TYPE.date:
      return Number(node.bytes.readBigInt64LE());
    case TYPE.boolean:
      return node.bytes[0] === 1;
    default:
      return undefined;
  }
}

const typeName = (node) => Object.keys(TYPE).find((name) => TYPE[name] === node.type);

/** A node as text for a person, with every type that matters in view. */
function show(node) {
  if (!node) return 'nothing';
  if (node.type === TYPE.array) return `[${items(node).map(show).join(', ')}]`;
  if (node.entries) {
    const fields = node.entries.map(([key, child]) => `${JSON.stringify(key)}: ${show(child)}`);
    return `{${fields.join(', ')}}`;
  }
  const value = scalar(node);
  if ([TYPE.string, TYPE.int32, TYPE.boolean].includes(node.type)) return JSON.stringify(value);
  if (node.bytes.length === 0) return typeName(node);
  return `${typeName(node)}(${payloadText(node, value)})`;
}

function payloadText({ type, bytes }, value) {
  if (type === TYPE.double) return Object.is(value, -0) ? '-0' : value;
  if (type === TYPE.int64) return bytes.readBigInt64LE();
  if (type === TYPE.date) return new Date(value).toJSON() ?? bytes.readBigInt64LE();
  if (type === TYPE.decimal) return new BSON.Decimal128(bytes).toString();
  if (type === TYPE.regex) return JSON.stringify(bytes.toString().split('\0', 2)).slice(1, -1);
  if (type === TYPE.code || type === TYPE.symbol) return show({ type: TYPE.string, bytes });
  return bytes.toString('hex');
}

module.exports = {
  TYPE,
  decode,
  encode,
  firstKey,
  get,
  items,
  make,
  scalar,
  show,
  tree,
  withField,
  without,
};
