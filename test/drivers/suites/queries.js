'use strict';

// Random filters, updates and pipelines, as shell text. They lean towards the shapes that a builder
// almost matches: several operators on one field, negations, nested logic and repeated fields.

const fc = require('fast-check');

const pick = fc.constantFrom;
const list = (item, minLength = 1) =>
  fc.array(item, { minLength, maxLength: 3 }).map((all) => `[${all.join(', ')}]`);

/** A document of one to `maxLength` entries, with no repeated key. */
const documentOf = (entry, maxLength = 3) =>
  fc
    .uniqueArray(entry, { selector: ([key]) => key, minLength: 1, maxLength })
    .map((entries) => `{ ${entries.map(([key, value]) => `'${key}': ${value}`).join(', ')} }`);
const entry = (keys, value) => fc.tuple(pick(...keys), value);

/** A document with the given fields in their order, of which those named `optional` may be missing. */
const shape = (fields, optional = []) =>
  fc
    .record(fields, { requiredKeys: Object.keys(fields).filter((key) => !optional.includes(key)) })
    .map(
      (record) =>
        `{ ${Object.entries(record)
          .map(([key, value]) => `${key}: ${value}`)
          .join(', ')} }`,
    );

const FIELDS = ['a', 'b', 'tags', 'items', 'items.qty', '_id'];
const NAMES = ['a', 'b', 'total'];
const small = pick('0', '1', '2', '5');
const flag = pick('true', 'false');
const number = fc.oneof(small, pick('-1', '2.5', 'Long("3")', 'Double(4)', 'Decimal128("1.50")'));
const name = pick("'a'", "'b'", "'orders'");
const path = pick("'$a'", "'$b'", "'$items.qty'");
const regex = pick('/^x/', '/y$/i');
const scalar = fc.oneof(
  { weight: 3, arbitrary: number },
  pick("'x'", "'y'", "''", 'null', 'true', "ISODate('2024-03-01T10:20:30.456Z')"),
);
const value = fc.oneof(
  { weight: 6, arbitrary: scalar },
  list(scalar, 0),
  pick('{ qty: 1, sku: 2 }', '{}'),
);

const comparison = fc.oneof(
  { weight: 5, arbitrary: entry(['$eq', '$ne', '$gt', '$gte', '$lt', '$lte'], value) },
  { weight: 2, arbitrary: entry(['$in', '$nin', '$all'], list(fc.oneof(value, regex), 0)) },
  entry(['$exists'], fc.oneof(flag, pick('1'))),
  entry(['$size', '$bitsAllSet', '$bitsAnyClear'], fc.oneof(small, pick('Long("2")'))),
  entry(['$type'], pick("'string'", '16', "['int', 'double']")),
  entry(['$mod'], pick('[2, 1]', '[Long("2"), Long("0")]')),
  entry(['$regex'], fc.oneof(regex, pick("'^x'", "'^X', $options: 'i'"))),
);

function filterUpTo(depth) {
  const inner = depth > 0 && filterUpTo(depth - 1);
  const plain = documentOf(comparison, 2);
  const operator = fc.oneof(
    { weight: 6, arbitrary: comparison },
    entry(['$not'], fc.oneof(plain, regex)),
    entry(['$elemMatch'], inner ? fc.oneof(plain, inner) : plain),
  );
  const condition = fc.oneof(
    { weight: 4, arbitrary: documentOf(operator) },
    { weight: 2, arbitrary: value },
    regex,
  );
  const field = { weight: 4, arbitrary: entry(FIELDS, condition) };
  return documentOf(
    inner ? fc.oneof(field, entry(['$and', '$or', '$nor'], list(inner))) : field.arbitrary,
  );
}

const filter = filterUpTo(2);
const simpleFilter = filterUpTo(0);
const sort = documentOf(entry(NAMES, pick('1', '-1', '1', '-1', "{ $meta: 'textScore' }")));
const fieldsOf = (operand) => documentOf(entry(['a', 'b', 'tags', 'items.$.qty'], operand), 2);
const push = shape(
  {
    $each: list(value, 0),
    $position: small,
    $slice: pick('-5', '2'),
    $sort: fc.oneof(pick('1'), sort),
  },
  ['$position', '$slice', '$sort'],
);

const update = documentOf(
  fc.oneof(
    { weight: 3, arbitrary: entry(['$set', '$setOnInsert', '$min', '$max'], fieldsOf(value)) },
    entry(['$inc', '$mul'], fieldsOf(number)),
    entry(['$unset'], fieldsOf(pick("''", '1', 'true'))),
    entry(['$rename'], fieldsOf(name)),
    entry(['$currentDate'], fieldsOf(pick('true', "{ $type: 'date' }", "{ $type: 'timestamp' }"))),
    entry(['$push'], fieldsOf(fc.oneof(value, push))),
    entry(['$addToSet'], fieldsOf(fc.oneof(value, shape({ $each: list(value, 0) })))),
    entry(['$pull'], fieldsOf(fc.oneof(value, documentOf(comparison, 2), simpleFilter))),
    entry(['$pullAll'], fieldsOf(list(value, 0))),
    entry(['$pop'], fieldsOf(pick('1', '-1'))),
    entry(['$bit'], fieldsOf(documentOf(entry(['and', 'or', 'xor'], pick('5', 'Long("5")')), 2))),
  ),
);

// These look like filters, and must not be written as filters.
const expression = fc.oneof(
  { weight: 3, arbitrary: path },
  scalar,
  pick(
    "{ $gt: ['$a', 1] }",
    "{ $and: [{ $eq: ['$a', 1] }, '$b'] }",
    "{ $filter: { input: '$items', as: 'i', cond: { $gte: ['$$i.qty', 2] } } }",
    "{ $size: '$tags' }",
    '{ $literal: { a: 1, b: 2 } }',
  ),
);
const accumulator = documentOf(
  entry(['$sum', '$avg', '$min', '$max', '$first', '$push', '$addToSet'], expression),
  1,
);

function stageUpTo(depth) {
  const pipeline = depth > 0 ? list(stageUpTo(depth - 1)) : pick('[]');
  return documentOf(
    fc.oneof(
      {
        weight: 5,
        arbitrary: entry(['$match'], fc.oneof(filterUpTo(1), shape({ $expr: expression }))),
      },
      entry(
        ['$project'],
        documentOf(entry([...NAMES, '_id'], fc.oneof(pick('1', '0', 'true'), expression))),
      ),
      entry(['$set', '$addFields'], documentOf(entry(NAMES, expression))),
      entry(
        ['$group'],
        shape({ _id: expression, total: accumulator, b: accumulator }, ['total', 'b']),
      ),
      entry(['$sort'], sort),
      entry(['$limit', '$skip'], pick('1', '10', 'Long("10")', 'Double(10)')),
      entry(['$count', '$unset', '$out', '$merge', '$unionWith'], name),
      entry(['$sortByCount', '$replaceWith', '$unwind'], path),
      entry(['$replaceRoot'], shape({ newRoot: path })),
      entry(['$sample'], shape({ size: small })),
      entry(
        ['$unwind'],
        shape({ path, preserveNullAndEmptyArrays: flag, includeArrayIndex: name }, [
          'includeArrayIndex',
        ]),
      ),
      entry(['$lookup'], shape({ from: name, localField: name, foreignField: name, as: name })),
      entry(
        ['$lookup'],
        shape({ from: name, let: shape({ x: path }), pipeline, as: name }, ['let']),
      ),
      entry(['$unionWith'], shape({ coll: name, pipeline })),
      entry(['$facet'], documentOf(entry(NAMES, pipeline), 2)),
      entry(
        ['$bucket'],
        shape({ groupBy: path, boundaries: pick('[0, 5, 10]'), default: name }, ['default']),
      ),
    ),
    1,
  );
}

module.exports = { filter, pipeline: list(stageUpTo(1)), update };
