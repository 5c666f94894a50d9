// Links are kept and sent on, so version 1 must open for ever. docs/dialog.md describes it.

import { connectionStrings, replaceSpans } from '../src/connection-strings.js';

/**
 * @typedef {Omit<import('../types').Settings, 'uri' | 'readonly' | 'modal'>} Shared
 */

const VERSION = '1';
const TEXTS = /** @type {const} */ (['from', 'to', 'database', 'collection']);
const FLAGS = /** @type {const} */ ([
  ['noImports', 'no-imports'],
  ['program', 'program'],
  ['builders', 'builders'],
]);

export const STAND_IN_URI = 'mongodb://localhost:27017';
/** Browsers refuse an address much longer than this. */
const MAX_FRAGMENT_LENGTH = 1_000_000;
/** More than the library reads, and far less than a fragment can inflate to. */
const MAX_SOURCE_BYTES = 16 * 1024 * 1024;

/** Its message is for the user. */
export class LinkError extends Error {}

/**
 * Whether part of a connection string may lie elsewhere in the source, where it cannot be found.
 * @param {string} text
 * @param {{ from: number, to: number }} span
 */
function isInPieces(text, { from, to }) {
  const hasHoles = /[{}]|%[sv]\b|[/:@]\$[a-z_]/i.test(text.slice(from, to));
  const stopsShort = /(?::\/\/|[:@,&=?])$/.test(text.slice(from, to));
  const goesOn = /^['"`](?:[\w@]|[\s\\]*(?:[+.%]|<<|[a-z]?['"`]))/.test(text.slice(to, to + 200));
  const runsOverLine = /['"`]/.test(text.charAt(from - 1)) && text[to] === '\n';
  return hasHoles || stopsShort || goesOn || runsOverLine;
}

/** @param {string} text */
export function withoutConnectionStrings(text) {
  const spans = connectionStrings(text);
  if (spans.some((span) => isInPieces(text, span))) {
    throw new LinkError(
      'No link was made: the source builds a connection string from parts. Remove it, then share.',
    );
  }
  return replaceSpans(text, spans, STAND_IN_URI);
}

/** @param {string} text */
async function pack(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** @param {string} packed */
async function unpack(packed) {
  const binary = atob(packed.replaceAll('-', '+').replaceAll('_', '/'));
  const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  let size = 0;
  const bounded = new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MAX_SOURCE_BYTES) throw new RangeError('The source is too large.');
      controller.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'));
  return new Response(stream.pipeThrough(bounded)).text();
}

/**
 * @param {Shared} settings
 * @returns {Promise<string>} With its `#`.
 */
export async function toFragment(settings) {
  const fields = new URLSearchParams({ v: VERSION });
  for (const name of TEXTS)
    if (settings[name]) fields.set(name, withoutConnectionStrings(settings[name]));
  for (const [name, field] of FLAGS) if (settings[name]) fields.set(field, '1');
  // Last, so that a link which is cut short fails its checksum and does not lose an option quietly.
  fields.set('source', await pack(withoutConnectionStrings(settings.source)));
  const fragment = `#${fields}`;
  if (fragment.length > MAX_FRAGMENT_LENGTH)
    throw new LinkError('No link was made: the source is too large for one.');
  return fragment;
}

/**
 * @param {string} fragment
 * @returns {Promise<Shared | undefined>} Nothing for a fragment that is not a shared link.
 */
export async function fromFragment(fragment) {
  const fields = new URLSearchParams(fragment.replace(/^#/, ''));
  if (!fields.has('v')) return undefined;
  if (fields.get('v') !== VERSION)
    throw new LinkError('This link was made by a newer version of the playground.');
  const source = await unpack(fields.get('source') ?? '').catch(() => {
    throw new LinkError('This link is damaged or cut short, so it was not opened.');
  });
  return /** @type {Shared} */ ({
    source,
    ...Object.fromEntries(TEXTS.map((name) => [name, fields.get(name) ?? ''])),
    ...Object.fromEntries(FLAGS.map(([name, field]) => [name, fields.get(field) === '1'])),
  });
}
