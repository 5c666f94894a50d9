import assert from 'node:assert/strict';
import { deflateSync } from 'node:zlib';
import { LinkError, fromFragment, toFragment } from '../playground/link.js';

const BLANK = {
  from: 'auto',
  to: 'go',
  noImports: false,
  program: false,
  builders: false,
  database: '',
  collection: '',
};
const shared = async (settings) => fromFragment(await toFragment({ ...BLANK, ...settings }));

describe('a shared link', () => {
  it('keeps any text, and every option but the URI', async () => {
    const settings = { source: "{ a: '#&=+% é😀' }\r\n", program: true, collection: 'a&b=c' };
    const opened = await shared({ ...settings, uri: 'mongodb://ann:pw@db.example' });
    assert.deepEqual(opened, { ...BLANK, ...settings });
  });

  for (const source of [
    `new MongoClient('<uri>').db('shop')`,
    `MongoClient(\n  "<uri>",\n)`,
    'mongo.Connect(options.Client().ApplyURI(`<uri>`))',
    `new MongoClient(@"<uri>");`,
    `// mongosh <uri>\ndb.a.find()`,
    `{ a: '<uri>', b: '<uri>'`,
  ]) {
    it(`drops the connection string from ${JSON.stringify(source)}`, async () => {
      const uri = 'MongoDB+srv://ann:p%40$s@db.example/shop?authSource=admin';
      const opened = await shared({ source: source.replaceAll('<uri>', () => uri), database: uri });
      assert.equal(opened.source, source.replaceAll('<uri>', 'mongodb://localhost:27017'));
      assert.equal(opened.database, 'mongodb://localhost:27017');
    });
  }

  it('drops one with escaped slashes, or with no scheme', async () => {
    const opened = await shared({ source: `"mongodb:\\/\\/ann:pw@a"; connect('ann:pw@a/x')` });
    assert.doesNotMatch(opened.source, /ann|pw/);
  });

  for (const source of [
    `'mongodb://ann:' + 'pw@a'`,
    `'mongodb://ann:it's@a'`,
    `"mongodb://ann" . ":pw@a"`,
    `("mongodb://ann:p"\n "w@a")`,
    `pw = 'x'\nMongoClient(f"mongodb://ann:{pw}@a")`,
    `$pw = 'x'; new Client("mongodb://ann:$pw@a");`,
    `fmt.Sprintf("mongodb://%s:%s@a", "ann", "pw")`,
    `['mongodb://', 'ann:pw@a'].join('')`,
  ]) {
    it(`is not made from ${JSON.stringify(source)}`, () =>
      assert.rejects(shared({ source }), /from parts/));
  }

  it('is refused wherever it is cut short', async () => {
    const fragment = await toFragment({ ...BLANK, source: 'db.a.deleteMany({ old: true })' });
    for (let length = '#v=1'.length; length < fragment.length; length++)
      await assert.rejects(fromFragment(fragment.slice(0, length)), LinkError);
  });

  it('is refused if it is of a later version, or inflates without bound', async () => {
    await assert.rejects(fromFragment('#v=2&source=x'), /newer version/);
    const packed = deflateSync(Buffer.alloc(20_000_000, ' ')).toString('base64url');
    await assert.rejects(fromFragment(`#v=1&source=${packed}`), LinkError);
  });

  it('leaves other fragments alone', async () => {
    assert.equal(await fromFragment('#examples'), undefined);
  });
});
