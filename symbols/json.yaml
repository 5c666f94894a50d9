# Extended JSON: relaxed, with a canonical wrapper where the relaxed form would read back as another
# type. json/extended.js reads the wrappers; the rows that are read here are the shell constructors
# that the drivers' own JSON readers take.
grammar: Json
arithmetic: { integers: unbounded }

values:
  Int32: { read: [NumberInt(_number), NumberInt(_digits), Number(_number)] }
  Int64:
    # Many parsers hold a number in a double, so past 2^53 the digits are only safe in a string.
    - { write: _number, when: [wide, safe] }
    - write: '{ "$numberLong": _digits }'
    - read: [NumberLong(_number), NumberLong(_digits)]
  Double: [write: _float, write: '{ "$numberDouble": _digits }']
  Decimal128: [write: '{ "$numberDecimal": _digits }', read: [NumberDecimal(_digits), NumberDecimal(_number)]]
  Symbol: { write: '{ "$symbol": _text }' }
  ObjectId: [write: '{ "$oid": _hex }', read: ObjectId(_hex)]
  Date:
    - { write: '{ "$date": _iso }', when: modern }
    - write: '{ "$date": { "$numberLong": _millisText } }'
    - read: [ISODate(_iso), Date(_millis)]
    - { read: Date(_iso), given: { zone: local } }
  Now: { read: [ISODate(), Date()] }
  Regex:
    - write: '{ "$regularExpression": { "pattern": _pattern, "options": _flags } }'
    - read: RegExp(_pattern)
    - read: RegExp(_pattern, _flags)
  Binary:
    - write: '{ "$binary": { "base64": _base64, "subType": _subtypeHex } }'
    - read: ['BinData(_subtype, _base64)', 'HexData(_subtype, _hex)', UUID(_uuid)]
  Timestamp: [write: '{ "$timestamp": { "t": _t, "i": _i } }', read: 'Timestamp(_t, _i)']
  Code: [write: '{ "$code": _code }', write: '{ "$code": _code, "$scope": _scope }']
  MinKey: [write: '{ "$minKey": 1 }', read: MinKey()]
  MaxKey: [write: '{ "$maxKey": 1 }', read: MaxKey()]
  Undefined: [write: '{ "$undefined": true }', read: undefined()]
  DBPointer: [write: '{ "$dbPointer": { "$ref": _namespace, "$id": { "$oid": _hex } } }', read: 'DBPointer(_namespace, _id)']
