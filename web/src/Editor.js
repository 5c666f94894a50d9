/** @import { Problem } from './convert.js' */

import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching } from '@codemirror/language';
import { Compartment, EditorState, Transaction } from '@codemirror/state';
import {
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from '@codemirror/view';
import { passwordMasks, setProblems, spanOf, underlines } from './decorations.js';
import { highlighting, syntaxOf } from './highlighting.js';

/** Code reads best unwrapped, but a log entry is one line that would run far out of sight. */
const LONG_LINE = /^.{200}/m;

// Left to itself, Chromium carries the old text's look over in a style attribute, which a strict
// Content-Security-Policy reports as a violation.
const typingOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    const { state } = view;
    if (inputType !== 'insertText' || !data || state.selection.main.empty) return false;
    if (!state.readOnly)
      view.dispatch(state.replaceSelection(data), {
        userEvent: 'input.type',
        scrollIntoView: true,
      });
    return true;
  },
});

/** One pane's CodeMirror. Tab is left unbound, so that it moves the focus. */
export class Editor {
  #view;
  #configurable = new Compartment();
  #configuration = '';
  #text = '';

  /**
   * @param {HTMLElement} parent
   * @param {ShadowRoot} root
   * @param {{ label: string, hint: string, onEdit?: (text: string) => void }} options
   */
  constructor(parent, root, { label, hint, onEdit }) {
    const forSource = onEdit && [
      history(),
      bracketMatching(),
      underlines,
      typingOverSelection,
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (!docChanged || transactions.every((each) => each.annotation(Transaction.remote)))
          return;
        this.#text = state.doc.toString();
        onEdit(this.#text);
      }),
    ];
    this.#view = new EditorView({
      parent,
      root,
      extensions: [
        lineNumbers(),
        highlightSpecialChars(),
        highlighting,
        placeholder(hint),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
        this.#configurable.of([]),
        forSource ?? [],
      ],
    });
  }

  /** @param {{ text: string, language: string, readonly: boolean, masked?: boolean }} wanted */
  show({ text, language, readonly, masked = false }) {
    const wraps = LONG_LINE.test(text);
    const configuration = [language, readonly, masked, wraps].join();
    if (configuration !== this.#configuration) {
      this.#configuration = configuration;
      const effects = this.#configurable.reconfigure([
        syntaxOf(language),
        EditorState.readOnly.of(readonly),
        // Keeps a phone's keyboard down.
        readonly ? EditorView.contentAttributes.of({ inputmode: 'none' }) : [],
        masked ? passwordMasks : [],
        wraps ? EditorView.lineWrapping : [],
      ]);
      this.#view.dispatch({ effects });
    }
    if (text === this.#text) return;
    this.#text = text;
    this.#view.dispatch({
      changes: { from: 0, to: this.#view.state.doc.length, insert: text },
      // Undo brings back what a swap or the host replaced, but not the emptiness before the first.
      annotations: [
        Transaction.remote.of(true),
        Transaction.addToHistory.of(this.#view.state.doc.length > 0),
      ],
    });
  }

  /** @param {Problem[]} problems */
  underline(problems) {
    this.#view.dispatch({ effects: setProblems.of(problems) });
  }

  /** @param {Problem} problem */
  goTo(problem) {
    const { from } = spanOf(this.#view.state.doc, problem);
    this.#view.dispatch({ selection: { anchor: from }, scrollIntoView: true });
    this.#view.focus();
  }

  selectAll() {
    this.#view.dispatch({ selection: { anchor: 0, head: this.#view.state.doc.length } });
    this.#view.focus();
  }

  destroy() {
    this.#view.destroy();
  }
}
