# Changes that a print or a loop could hide.
- { source: "const a = [{ x: 1 }];\nfor (const d of a) d.y = 1;\ndb.c.insertMany(a)", error: Unimplemented, message: 'changed inside a loop', at: [2, 19] }
- { source: "const x = {};\nconst a = [x];\nfor (const d of a) { d.tags.push(1) }\ndb.c.insertOne(x)", error: Unimplemented, message: 'changed inside a loop' }
- { source: "const f = [3, 1];\nprint(f.copyWithin(0, 1));\ndb.c.find({ a: { $in: f } })", error: Attribute, message: copyWithin }
- { source: "const a = [{ _id: 1 }];\nfor (const d of a) print(d._id, a.join());\ndb.c.insertMany(a)", commands: '[{"insert": "c", "documents": [{"_id": 1}], "$db": "shop"}]' }
- { source: "const a = { x: 1 };\nconst b = { a };\na.y = 2;\ndb.c.find(b)", commands: '[{"find": "c", "filter": {"a": {"x": 1, "y": 2}}, "$db": "shop"}]' }
- { source: 'db.c.find({ a: <value> })', error: Syntax, message: '<value> stands for text' }
- { source: 'db.c.insertMany([{ a: 1 }, ...])', error: Syntax, message: '... stands for text' }
