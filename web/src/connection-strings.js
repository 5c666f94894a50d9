/** @typedef {{ from: number, to: number }} Span */

export const MASK = '<password>';

// JSON may escape the slashes. mongosh and PyMongo also take an address with no scheme.
const START =
  /mongodb(?:\+srv)?:(?:\\?\/){2}|(?<=\b(?:connect|Mongo|MongoClient)\(\s{0,40}['"`])/gi;
const SCHEME = /^[\w+]{1,20}:(?:\\?\/){2}/;
const SECRET_OPTION = /(?<=password=|secret=)[^&]+|(?<=AWS_SESSION_TOKEN(?::|%3A))[^&,]+/gi;

/**
 * Where a connection string ends. Inside quotes it runs to the closing one, since a password that
 * nobody percent-encoded can hold anything.
 * @param {string} text
 * @param {number} start
 */
function endOf(text, start) {
  const quote = /['"`]/.test(text.charAt(start - 1)) && text[start - 1];
  let end = start;
  if (quote) {
    while (end < text.length && text[end] !== quote && text[end] !== '\n')
      end += text[end] === '\\' ? 2 : 1;
    return Math.min(end, text.length);
  }
  while (end < text.length && !/[\s"`]/.test(text[end])) end++;
  while (/['),;\\]/.test(text[end - 1])) end--;
  return end;
}

/**
 * The connection strings in code of any language, whether or not it parses.
 * @param {string} text
 * @returns {Span[]}
 */
export function connectionStrings(text) {
  const spans = [];
  let reached = 0;
  for (const { index } of text.matchAll(START)) {
    if (index < reached) continue;
    reached = endOf(text, index);
    if (reached > index) spans.push({ from: index, to: reached });
  }
  return spans;
}

/**
 * The password, and options such as `proxyPassword`, in one connection string.
 * @param {string} uri
 * @returns {Span[]}
 */
export function secretsOfUri(uri) {
  const options = /\?\w{1,60}=/.exec(uri)?.index ?? uri.length;
  const from = uri.indexOf(':', SCHEME.exec(uri)?.[0].length) + 1;
  const to = uri.lastIndexOf('@', options);
  const inOptions = Array.from(uri.slice(options).matchAll(SECRET_OPTION), (match) => ({
    from: options + match.index,
    to: options + match.index + match[0].length,
  }));
  return from > 0 && to > from ? [{ from, to }, ...inOptions] : inOptions;
}

/**
 * @param {string} text
 * @returns {Span[]}
 */
export function secretsOfCode(text) {
  return connectionStrings(text).flatMap(({ from: start, to: end }) =>
    secretsOfUri(text.slice(start, end)).map(({ from, to }) => ({
      from: start + from,
      to: start + to,
    })),
  );
}

/**
 * @param {string} text
 * @param {Span[]} spans In order, and not overlapping.
 * @param {string} replacement
 */
export function replaceSpans(text, spans, replacement) {
  const starts = [0, ...spans.map(({ to }) => to)];
  return starts.map((start, index) => text.slice(start, spans[index]?.from)).join(replacement);
}

/** @param {string} uri */
export const maskUri = (uri) => replaceSpans(uri, secretsOfUri(uri), MASK);

/** @param {string} text */
export const maskCode = (text) => replaceSpans(text, secretsOfCode(text), MASK);

/**
 * A message may quote a connection string cut short before its `@`, so all of it goes.
 * @param {string} message
 */
export const maskMessage = (message) =>
  replaceSpans(message, connectionStrings(message), 'mongodb://…');

/**
 * Puts the secrets of `original` back into an edited copy of its masked form.
 * @param {string} edited
 * @param {string} original
 */
export function unmaskUri(edited, original) {
  /** The `:` of a password, or the name of an option. */
  const labelAt = (/** @type {string} */ uri, /** @type {number} */ index) =>
    /(?:\w{1,60}=|TOKEN:|.)$/.exec(uri.slice(0, index))?.[0];
  const secrets = new Map(
    secretsOfUri(original).map(({ from, to }) => [
      labelAt(original, from),
      original.slice(from, to),
    ]),
  );
  return edited.replaceAll(MASK, (_, index) => secrets.get(labelAt(edited, index)) ?? MASK);
}
