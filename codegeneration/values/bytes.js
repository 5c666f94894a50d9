'use strict';

/** @param {Uint8Array} bytes */
function toHex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** @param {string} hex */
function fromHex(hex) {
  if (hex.length % 2 || /[^\da-f]/i.test(hex)) return undefined;
  return new Uint8Array(hex.length / 2).map((_, i) => parseInt(hex.slice(2 * i, 2 * i + 2), 16));
}

/** @param {Uint8Array} bytes One character each. */
function toLatin1(bytes) {
  return Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
}

/** @param {string} text Of characters below 256. */
function fromLatin1(text) {
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}

/** @param {Uint8Array} bytes */
function toBase64(bytes) {
  return btoa(toLatin1(bytes));
}

/** @param {string} base64 */
function fromBase64(base64) {
  try {
    return fromLatin1(atob(base64));
  } catch {
    return undefined;
  }
}

/** @param {string} text */
function toUtf8(text) {
  return new TextEncoder().encode(text);
}

/** @param {Uint8Array} bytes */
function fromUtf8(bytes) {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** @param {Uint8Array} bytes Sixteen. */
function toUuid(bytes) {
  return toHex(bytes).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

/** @param {string} uuid With all of its hyphens, or none. */
function fromUuid(uuid) {
  return /^(\w{32}|\w{8}(-\w{4}){3}-\w{12})$/.test(uuid)
    ? fromHex(uuid.replaceAll('-', ''))
    : undefined;
}

module.exports = {
  fromBase64,
  fromHex,
  fromLatin1,
  fromUtf8,
  fromUuid,
  toBase64,
  toHex,
  toLatin1,
  toUtf8,
  toUuid,
};
