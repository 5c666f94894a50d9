/** @type {{ title: string, settings: Partial<import('../types').Settings> }[]} */
export const EXAMPLES = [
  {
    title: 'Pipeline',
    settings: {
      to: 'python',
      source: `[
  // best sellers since March
  {
    $match: {
      store: ObjectId('65f1c0de8a4b2d0019e7a001'),
      placedAt: { $gte: ISODate('2024-03-01') },
      sku: /^ab-\\d+/i,
    },
  },
  { $group: { _id: '$sku', sold: { $sum: '$qty' } } },
  { $sort: { sold: -1 } },
  { $limit: 10 },
]`,
    },
  },
  {
    title: 'Update',
    settings: {
      to: 'go',
      source: `db.products.update_many(
    {"category": "audio", "stock": {"$lt": 5}},
    {
        "$set": {"price": Decimal128("79.90"), "onSale": True},
        "$inc": {"revision": 1},
    },
    upsert=True,
)`,
    },
  },
  {
    title: 'Java builders',
    settings: {
      to: 'shell',
      source: `db.getCollection("movies")
    .find(Filters.and(
        Filters.gte("year", 1990),
        Filters.in("genres", "Drama", "Crime"),
        Filters.exists("awards")))
    .projection(Projections.include("title", "year"))
    .sort(Sorts.descending("imdb.rating"))
    .limit(20);`,
    },
  },
  {
    title: 'Slow-query log',
    settings: {
      to: 'shell',
      source: JSON.stringify({
        t: { $date: '2024-03-14T09:26:53.589+00:00' },
        s: 'I',
        c: 'COMMAND',
        id: 51803,
        ctx: 'conn42',
        msg: 'Slow query',
        attr: {
          type: 'command',
          ns: 'shop.orders',
          command: {
            find: 'orders',
            filter: { status: 'pending', placedAt: { $lt: { $date: '2024-03-07T00:00:00Z' } } },
            sort: { placedAt: -1 },
            limit: 50,
            $db: 'shop',
          },
          planSummary: 'COLLSCAN',
          docsExamined: 1843022,
          nreturned: 50,
          durationMillis: 2417,
        },
      }),
    },
  },
  {
    title: 'Full program',
    settings: {
      to: 'csharp',
      program: true,
      builders: true,
      database: 'shop',
      collection: 'customers',
      source: `{
  country: { $in: ['DE', 'FR'] },
  lastSeen: { $gte: ISODate('2024-01-01') },
}`,
    },
  },
];
