'use strict';

/** @import { Language } from '../types' */

const { languages } = require('..');

/** @param {string} name An id or an alias, in any letter case. */
function languageNamed(name) {
  const wanted = name.toLowerCase();
  return languages.find(({ id, aliases }) => id === wanted || aliases.includes(wanted));
}

/**
 * The longest registered extension that a file's name ends in, as `.mongodb.js` is, or ''.
 * @param {string} file
 */
function extensionOf(file) {
  const name = file.toLowerCase();
  return languages
    .flatMap(({ extensions }) => extensions.filter((each) => name.endsWith(each)))
    .reduce((longest, each) => (each.length > longest.length ? each : longest), '');
}

/**
 * The language of a file, if its extension belongs to just one.
 * @param {string} file
 * @returns {Language | undefined}
 */
function languageOfFile(file) {
  const extension = extensionOf(file);
  const owners = languages.filter(({ extensions }) => extensions.includes(extension));
  return owners.length === 1 ? owners[0] : undefined;
}

module.exports = { extensionOf, languageNamed, languageOfFile };
