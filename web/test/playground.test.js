import assert from 'node:assert/strict';
import { EXAMPLES } from '../playground/examples.js';
import { Element, assertAccessible, open, site } from './browser.js';

// Links like this one are in people's bookmarks. Never change it.
const VERSION_1_LINK =
  '#v=1&from=shell&to=javascript&database=shop&collection=order+lines&no-imports=1&program=1&builders=1&source=eJzT11dITkw7vFLhw_wZDVzVCoUllVYK1Qoq6SVWCqYKtQq1ANOOC5w';

async function openPlayground(fragment, options) {
  const page = await open(fragment, options);
  const click = (name) => page.getByRole('button', { name, exact: true }).click();
  return { page, click, element: new Element(page, '#inline'), message: page.locator('#message') };
}

describe('the playground', () => {
  it('detects and converts each example without a warning', async () => {
    const { click, element } = await openPlayground();
    for (const { title, settings } of EXAMPLES) {
      await click(title);
      assert.equal(await element.get('source'), settings.source);
      const outcome = [await element.state(), ...(await element.problems.allTextContents())];
      assert.deepEqual({ title, outcome }, { title, outcome: ['ready'] });
    }
  });

  it('opens a version 1 link whole', async () => {
    const { element } = await openPlayground(VERSION_1_LINK);
    await element.source.getByText('café').waitFor();
    const settings = {
      source: '// café 😀\n{ qty: { $gt: 5 } }',
      from: 'shell',
      to: 'javascript',
      database: 'shop',
      collection: 'order lines',
      noImports: true,
      program: true,
      builders: true,
    };
    for (const [name, value] of Object.entries(settings))
      assert.equal(await element.get(name), value, name);
    assert.match(await element.copied(), /'shop'[^]*'order lines'[^]*\$gt: 5/);
  });

  it('says so when a link is cut short', async () => {
    const { element, message } = await openPlayground(VERSION_1_LINK.slice(0, -3));
    await message.getByText('cut short').waitFor();
    assert.equal(await element.get('source'), '');
  });

  it('shares a link without the connection string, and drops it at the next edit', async () => {
    const { page, click, element, message } = await openPlayground();
    const source = (uri) => `new Mongo('${uri}').getDB('shop').orders.find({})`;
    await element.retype(source('mongodb://ann:hunter2@db.example'));
    await element.control('Full program').check();
    await element.control('Connection string').fill('mongodb://ann:hunter2@db.example');
    await element.control('Show password').check();
    await click('Share link');
    await message.getByText(/Link copied.*in place of your connection string/).waitFor();
    const link = await element.clipboard();
    assert.equal(link, page.url());
    assert.doesNotMatch(link, /hunter2|example/);
    await element.retype('{}');
    assert.equal(await page.evaluate(() => location.href), site.url);

    const opened = (await openPlayground(new URL(link).hash)).element;
    await opened.source.getByText('getDB').waitFor();
    assert.equal(await opened.get('source'), source('mongodb://localhost:27017'));
    assert.deepEqual([await opened.get('uri'), await opened.get('program')], ['', true]);
  });

  for (const colorScheme of ['light', 'dark']) {
    for (const width of [1280, 320]) {
      it(`is accessible, and fits, in ${colorScheme} at ${width} pixels`, async () => {
        const viewport = { width, height: 800 };
        const { page, click, element } = await openPlayground('', { colorScheme, viewport });
        await element.state();
        const source = `const a = { b: 1, b: 2 };\ndb.c.find(a);\ndb.c.aggregate(${EXAMPLES[0].settings.source});`;
        await element.set({ source, program: true, uri: 'mongodb://ann:pw@a' });
        assert.equal(await element.state(), 'ready');
        await element.problems.first().waitFor();
        const overflows = (box) => box.evaluate((each) => each.scrollWidth > each.clientWidth);
        assert.equal(await overflows(page.locator('html')), false);
        assert.equal(await overflows(element.host.locator('.panel')), false);
        await assertAccessible(page);

        await click('Open as a dialog');
        const modal = new Element(page, '#modal');
        assert.match(await modal.copied(), /aggregate/);
        assert.equal(await overflows(modal.host.locator('.panel')), false);
        await assertAccessible(page);
      });
    }
  }
});
