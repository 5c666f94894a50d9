/** @import { ExportToLanguageElement, Settings } from '../types' */

import { h } from '../src/dom.js';
import { EXAMPLES } from './examples.js';
import {
  LinkError,
  STAND_IN_URI,
  fromFragment,
  toFragment,
  withoutConnectionStrings,
} from './link.js';

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const inline = /** @type {ExportToLanguageElement} */ (byId('inline'));
const modal = /** @type {ExportToLanguageElement} */ (byId('modal'));
const message = byId('message');

const BLANK = {
  from: 'auto',
  noImports: false,
  program: false,
  builders: false,
  database: '',
  collection: '',
};

const exampleButtons = EXAMPLES.map(({ title, settings }) => {
  const button = h('button', { 'aria-pressed': 'false' }, title);
  button.onclick = () => {
    forgetLink();
    load(settings, button);
  };
  return button;
});

/** @param {HTMLElement} [chosen] */
function markExample(chosen) {
  for (const button of exampleButtons) button.ariaPressed = String(button === chosen);
}

/**
 * @param {Partial<Settings>} settings
 * @param {HTMLElement} [button]
 */
function load(settings, button) {
  Object.assign(inline, BLANK, settings);
  markExample(button);
}

/** The address must not go on offering a query that is no longer the one on show. */
function forgetLink() {
  message.textContent = '';
  if (location.hash) history.replaceState(null, '', location.pathname + location.search);
}

/** @param {unknown} error */
function report(error) {
  if (!(error instanceof LinkError)) throw error;
  message.textContent = error.message;
}

async function openLink() {
  message.textContent = '';
  const shared = await fromFragment(location.hash).catch(report);
  if (shared) load(shared);
}

async function share() {
  history.replaceState(null, '', await toFragment(inline));
  try {
    await navigator.clipboard.writeText(location.href);
    message.textContent = 'Link copied.';
  } catch {
    message.textContent = 'The link is in the address bar.';
  }
  if (withoutConnectionStrings(inline.source) !== inline.source)
    message.textContent += ` It holds ${STAND_IN_URI} in place of your connection string.`;
}

function openModal() {
  const { source, from, to, noImports, program, builders, uri, database, collection } = inline;
  Object.assign(modal, { source, from, to, noImports, program, builders });
  Object.assign(modal, { uri, database, collection });
  modal.showModal();
}

function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme
    ? style.colorScheme === 'dark'
    : matchMedia('(prefers-color-scheme: dark)').matches;
  style.colorScheme = isDark ? 'light' : 'dark';
}

byId('examples').append(...exampleButtons);
byId('share').onclick = () => share().catch(report);
byId('open-modal').onclick = openModal;
byId('theme').onclick = switchTheme;
inline.addEventListener('export-change', () => {
  forgetLink();
  if (!EXAMPLES.some(({ settings }) => settings.source === inline.source)) markExample();
});
addEventListener('hashchange', openLink);

await openLink();
if (!inline.source && !message.textContent) load(EXAMPLES[0].settings, exampleButtons[0]);
