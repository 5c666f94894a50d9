import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { bundle, serve } from '../scripts/bundle.js';

const BROWSER_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
const STRICT_POLICY = "default-src 'none'; script-src 'self'; img-src 'self'; worker-src blob:";

function findBrowser() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const paths = BROWSER_NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = paths.find((path) => existsSync(path));
  if (!found) throw new Error(`These tests need one of ${BROWSER_NAMES.join(', ')} on PATH.`);
  return found;
}

/** One build, server and browser serve every test. */
export const site = {};
let browser, context, server;
/** Uncaught errors, policy violations and requests that leave the site. Any fails its test. */
export const faults = [];

export async function startSite() {
  site.folder = await mkdtemp(join(tmpdir(), 'export-to-language-'));
  await bundle(site.folder);
  server = await serve(site.folder, 0);
  site.url = server.url;
  browser = await chromium.launch({ executablePath: findBrowser(), args: FLAGS });
}

export async function stopSite() {
  await browser?.close();
  await server?.stop();
  await rm(site.folder, { recursive: true, force: true });
}

export async function closePage() {
  await context?.close();
  context = undefined;
  assert.deepEqual(faults.splice(0), []);
}

export async function open(path = '', options = {}) {
  await context?.close();
  context = await browser.newContext({
    permissions: ['clipboard-read', 'clipboard-write'],
    viewport: { width: 1280, height: 800 },
    ...options,
  });
  context.setDefaultTimeout(30_000);
  const page = await context.newPage();
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (entry) => entry.type() === 'error' && faults.push(entry.text()));
  page.on('request', (request) => {
    if (!request.url().replace('blob:', '').startsWith(site.url)) faults.push(request.url());
  });
  await page.goto(site.url + path);
  return page;
}

/** A host's page that holds the element, with `properties` then assigned to it. */
export async function openHost(properties = {}, host = {}) {
  const { attributes = '', policy = STRICT_POLICY, script = 'export-to-language.js' } = host;
  await writeFile(
    join(site.folder, 'host.html'),
    `<!doctype html><html lang="en"><meta charset="utf-8"><title>Host</title>
    <meta http-equiv="Content-Security-Policy" content="${policy}"><link rel="icon" href="icon.svg">
    <main><h1>Host</h1><button>Export</button>
    <export-to-language ${attributes}></export-to-language></main>
    <script type="module" src="${script}"></script>`,
  );
  const page = await open('host.html');
  await page.evaluate(() => {
    window.events = [];
    for (const type of ['export-change', 'export-copy', 'export-close'])
      document.addEventListener(type, ({ detail }) => window.events.push({ type, ...detail }));
  });
  const element = new Element(page);
  await element.set(properties);
  return element;
}

/** The element, as a user and a host meet it. */
export class Element {
  constructor(page, selector = 'export-to-language') {
    this.page = page;
    this.host = page.locator(selector);
    this.source = this.host.getByRole('textbox', { name: 'Source' });
    this.output = this.host.locator('.output .cm-content');
    this.problems = this.host.getByRole('list', { name: 'Problems' }).getByRole('listitem');
  }

  button = (name) => this.host.getByRole('button', { name });
  control = (label) => this.host.getByLabel(label, { exact: true });
  get = (name) => this.host.evaluate((element, key) => element[key], name);
  set = (values) => this.host.evaluate((element, all) => void Object.assign(element, all), values);
  events = () => this.page.evaluate(() => window.events);
  clipboard = () => this.page.evaluate(() => navigator.clipboard.readText());

  async retype(text) {
    await this.source.press('ControlOrMeta+a');
    await this.page.keyboard.insertText(text);
  }

  /** Waits for the conversion, and tells how it ended. */
  state() {
    return this.host.locator('[data-state]:not([data-state=working])').getAttribute('data-state');
  }

  /** The whole output, as Copy gives it. */
  async copied() {
    assert.equal(await this.state(), 'ready', (await this.problems.allTextContents()).join());
    const done = await this.host.evaluateHandle((element) => ({
      promise: new Promise((resolve) => element.addEventListener('export-copy', resolve)),
    }));
    await this.button(/^Cop/).click();
    await done.evaluate(({ promise }) => promise);
    return this.clipboard();
  }
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
  );
  assert.deepEqual(found, []);
}
