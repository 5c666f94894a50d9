# Names that are keywords, packages or the output's own variables in some language.
- source: |
    const time = ISODate('2024-03-01T10:20:30Z'), bson = 'b', options = 2, ctx = true, doc = { k: 1 }, cursor = [1], mongo = 2.5;
    const args = null, fmt = 'f', results = 'r', self = 1, match = 2, from = 3, end = 4, object = 5, int = 6, datetime = time, len = 7;
    db.time.find({ time, bson, options, ctx, doc, cursor, mongo, args, fmt, results }).limit(2);
    db.options.countDocuments({ self, match, from, end, object, int, datetime, len, again: doc });
  commands: '[{ "find": "time", "filter": { "time": { "$date": "2024-03-01T10:20:30Z" }, "bson": "b", "options": 2, "ctx": true, "doc": { "k": 1 }, "cursor": [1], "mongo": 2.5, "args": null, "fmt": "f", "results": "r" }, "limit": 2, "$db": "shop" }, { "aggregate": "options", "pipeline": [{ "$match": { "self": 1, "match": 2, "from": 3, "end": 4, "object": 5, "int": 6, "datetime": { "$date": "2024-03-01T10:20:30Z" }, "len": 7, "again": { "k": 1 } } }, { "$group": { "_id": 1, "n": { "$sum": 1 } } }], "cursor": {}, "$db": "shop" }]'
- source: |
    db.class.drop(); db.db.drop(); db.err.deleteOne({}); db.context.findOne(); db.getCollection('9 lives').distinct('a');
    db.getCollection('é').insertOne({ _id: 1 }); db.main.findOne(); db.name.findOne(); db.getSiblingDB('new').fn.findOne();
  commands: '[{ "drop": "class", "$db": "shop" }, { "drop": "db", "$db": "shop" }, { "delete": "err", "deletes": [{ "q": {}, "limit": 1 }], "$db": "shop" }, { "find": "context", "filter": {}, "limit": 1, "singleBatch": true, "$db": "shop" }, { "distinct": "9 lives", "key": "a", "query": {}, "$db": "shop" }, { "insert": "é", "documents": [{ "_id": 1 }], "$db": "shop" }, { "find": "main", "filter": {}, "limit": 1, "singleBatch": true, "$db": "shop" }, { "find": "name", "filter": {}, "limit": 1, "singleBatch": true, "$db": "shop" }, { "find": "fn", "filter": {}, "limit": 1, "singleBatch": true, "$db": "new" }]'
- source: |
    const userId = ObjectId('65f1c0de8a4b2d0019e7a001'), user_id = 'x', UserID = Long('5'), $ = 1, _ = 2, größe = 3;
    const result = db.orders.updateOne({ userId, user_id, UserID }, { $set: { a: $, b: _, größe, c: userId } });
    const count = db.orders.countDocuments({ userId });
    const filter = db.orders.findOne({ count: 1 });
  commands: '[{ "update": "orders", "updates": [{ "q": { "userId": { "$oid": "65f1c0de8a4b2d0019e7a001" }, "user_id": "x", "UserID": { "$numberLong": "5" } }, "u": { "$set": { "a": 1, "b": 2, "größe": 3, "c": { "$oid": "65f1c0de8a4b2d0019e7a001" } } } }], "$db": "shop" }, { "aggregate": "orders", "pipeline": [{ "$match": { "userId": { "$oid": "65f1c0de8a4b2d0019e7a001" } } }, { "$group": { "_id": 1, "n": { "$sum": 1 } } }], "cursor": {}, "$db": "shop" }, { "find": "orders", "filter": { "count": 1 }, "limit": 1, "singleBatch": true, "$db": "shop" }]'
- source: |
    const filter = { state: 'open' }, change = { $set: { state: 'done' } }, stages = [{ $match: filter }], order = { at: -1 };
    const docs = [{ _id: 71 }, { _id: 72 }], none = [], empty = {};
    db.orders.find(filter, empty).sort(order);
    db.orders.updateMany(filter, change);
    db.orders.aggregate(stages);
    db.orders.aggregate(none);
    db.orders.updateOne(empty, change);
    db.orders.insertMany(docs);
    db.orders.createIndex(order);
    db.orders.bulkWrite([{ updateOne: { filter, update: change } }, { deleteOne: { filter } }]);
  commands: '[{ "find": "orders", "filter": { "state": "open" }, "projection": {}, "sort": { "at": -1 }, "$db": "shop" }, { "update": "orders", "updates": [{ "q": { "state": "open" }, "u": { "$set": { "state": "done" } }, "multi": true }], "$db": "shop" }, { "aggregate": "orders", "pipeline": [{ "$match": { "state": "open" } }], "cursor": {}, "$db": "shop" }, { "aggregate": "orders", "pipeline": [], "cursor": {}, "$db": "shop" }, { "update": "orders", "updates": [{ "q": {}, "u": { "$set": { "state": "done" } } }], "$db": "shop" }, { "insert": "orders", "documents": [{ "_id": 71 }, { "_id": 72 }], "$db": "shop" }, { "createIndexes": "orders", "indexes": [{ "key": { "at": -1 }, "name": "at_-1" }], "$db": "shop" }, { "update": "orders", "updates": [{ "q": { "state": "open" }, "u": { "$set": { "state": "done" } } }], "$db": "shop" }, { "delete": "orders", "deletes": [{ "q": { "state": "open" }, "limit": 1 }], "$db": "shop" }]'
