'use strict';

// Lays out one line of the input for a terminal, and finds the columns under a span of it.

/** How much of a long line is shown, in UTF-16 units, and how much of that leads up to the span. */
const SHOWN = 100;
const LEAD = 40;

const WIDE =
  /^[\u1100-\u115f\u2e80-\u303e\u3041-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}\p{Emoji_Presentation}]|\p{Emoji}\ufe0f/u;

/**
 * Text that cannot move the cursor, change the colours or reorder the line.
 * @param {string} text
 */
function printable(text) {
  // The joiners are part of how emoji and several scripts are spelt.
  return text.replace(/(?![\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu, (found) =>
    found < ' ' ? String.fromCharCode(0x2400 + found.charCodeAt(0)) : '\ufffd',
  );
}

/** @type {Intl.Segmenter | undefined} */
let segmenter;

/** @param {string} text Printable. */
function widthOf(text) {
  if (/^[ -~]*$/.test(text)) return text.length;
  let width = 0;
  for (const { segment } of (segmenter ??= new Intl.Segmenter()).segment(text))
    width += WIDE.test(segment) ? 2 : Number(/[^\p{Mn}\p{Me}\p{Cf}]/u.test(segment));
  return width;
}

/**
 * @param {string} line
 * @param {number} start
 * @param {number} end
 * @returns {{ text: string, indent: number, length: number }} The last two are terminal columns.
 */
function frameOf(line, start, end) {
  /** @type {(offset: number) => number} A cut must not fall inside a surrogate pair. */
  const whole = (offset) => offset + Number(/[\udc00-\udfff]/.test(line.charAt(offset)));
  /** @type {(from: number, to: number) => string} */
  const shown = (from, to) => printable(line.slice(from, to).replaceAll('\t', '    '));

  const first = whole(Math.max(0, Math.min(start - LEAD, line.length - SHOWN)));
  const last = whole(first + SHOWN);
  const before = (first > 0 ? '…' : '') + shown(first, start);
  return {
    text: before + shown(start, last) + (last < line.length ? '…' : ''),
    indent: widthOf(before),
    length: Math.max(1, widthOf(shown(start, Math.min(end, last)))),
  };
}

module.exports = { frameOf, printable, widthOf };
