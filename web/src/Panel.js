/** @import { Settings } from '../types' */
/** @import { Outcome, Output, Problem } from './convert.js' */

import { Converter, failure } from './Converter.js';
import { Editor } from './Editor.js';
import { maskCode, maskMessage, maskUri, unmaskUri } from './connection-strings.js';
import { createControls, placeOf, problemItem } from './controls.js';
import { h } from './dom.js';
import { languageNamed } from './settings.js';

const TYPING_PAUSE_MS = 80;
const MAX_LISTED_PROBLEMS = 100;

/**
 * @typedef {object} Host
 * @property {Readonly<Settings>} settings Changed in place.
 * @property {(changes: Partial<Settings>) => void} onChange
 * @property {(detail: { text: string, from: string, to: string }) => void} onCopy
 */

/** The two panes and their options: shows the host's settings, and reports what the user does. */
export class Panel {
  controls = createControls();
  #host;
  #converter = new Converter((outcome) => this.#receive(outcome));
  /** @type {{ source: Editor, output: Editor } | undefined} Only while the panel is on show. */
  #editors;
  /** @type {Output | undefined} The latest good output, which stays on show through an error. */
  #output;
  /** @type {'empty' | 'working' | 'ready' | 'failed'} Only when ready does it match the source. */
  #state = 'empty';
  /** What the user sees, copies and downloads. */
  #shownText = '';
  #revealed = false;
  /** @type {Record<string, ReturnType<typeof setTimeout>>} */
  #timers = {};

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.#listenToSettings();
    this.#listenToActions();
  }

  /** @param {ShadowRoot} root */
  start(root) {
    this.#editors ??= {
      source: new Editor(this.controls.source, root, {
        label: 'Source',
        hint: 'Paste a filter, a pipeline, driver code or a log line',
        onEdit: (source) => this.#host.onChange({ source }),
      }),
      output: new Editor(this.controls.output, root, {
        label: 'Output',
        hint: 'The translation appears here',
      }),
    };
    this.refresh();
  }

  /** Frees the worker and the editors, and forgets that the password was asked for. */
  stop() {
    clearTimeout(this.#timers.convert);
    this.#converter.stop();
    this.#editors?.source.destroy();
    this.#editors?.output.destroy();
    this.#editors = this.#output = undefined;
    this.#revealed = false;
    this.controls.problems.replaceChildren();
  }

  /** Shows the settings as they now are, and converts again. */
  refresh() {
    if (!this.#editors) return;
    this.#converter.cancel();
    this.#state = 'working';
    this.#after('convert', TYPING_PAUSE_MS, () => this.#convert());
    this.#render();
  }

  /** @param {string} name @param {number} delay @param {() => void} action */
  #after(name, delay, action) {
    clearTimeout(this.#timers[name]);
    this.#timers[name] = setTimeout(action, delay);
  }

  #listenToSettings() {
    const { controls } = this;
    const { onChange, settings } = this.#host;
    for (const name of /** @type {const} */ (['from', 'to']))
      controls[name].onchange = () => onChange({ [name]: controls[name].value });
    for (const name of /** @type {const} */ (['program', 'builders']))
      controls[name].onchange = () => onChange({ [name]: controls[name].checked });
    for (const name of /** @type {const} */ (['database', 'collection']))
      controls[name].oninput = () => onChange({ [name]: controls[name].value });
    controls.imports.onchange = () => onChange({ noImports: !controls.imports.checked });

    // Every keystroke is unmasked against the URI as it was, which a half-made edit cannot spoil.
    let uriBeforeEdit = '';
    controls.uri.onfocus = () => (uriBeforeEdit = settings.uri);
    controls.uri.oninput = () => onChange({ uri: unmaskUri(controls.uri.value, uriBeforeEdit) });
    controls.uri.onblur = () => (controls.uri.value = this.#shownUri());
    controls.reveal.onchange = () => {
      this.#revealed = controls.reveal.checked;
      this.refresh();
    };
  }

  #listenToActions() {
    const { swap, copy, download, output } = this.controls;
    /** @param {(output: Output) => void} action */
    const whenReady = (action) => () => {
      if (this.#state === 'ready' && this.#output) action(this.#output);
    };
    swap.onclick = whenReady(({ text, from, to }) =>
      this.#host.onChange({ source: text, from: to, to: from }),
    );
    copy.onclick = whenReady((current) => this.#copy(current));
    download.onclick = whenReady((current) => this.#download(current));

    // Output that is selected when it goes stale must not leave by the keyboard or the mouse either.
    /** @param {Event} event */
    const refuseStale = (event) => {
      if (this.#state === 'ready') return;
      event.preventDefault();
      event.stopPropagation();
    };
    for (const type of ['copy', 'cut', 'dragstart'])
      output.addEventListener(type, refuseStale, true);
  }

  #shownUri() {
    const { uri } = this.#host.settings;
    return this.#revealed ? uri : maskUri(uri);
  }

  #convert() {
    const { source, from, to, program, builders, database, collection } = this.#host.settings;
    if (!source.trim()) return this.#receive({ problems: [] });
    if (!languageNamed(to)) return this.#receive(failure(`There is no language '${to}' to write.`));
    const connection = program && {
      uri: this.#shownUri().trim() || undefined,
      database: database.trim() || undefined,
      collection: collection.trim() || undefined,
    };
    const options = { from: from === 'auto' ? undefined : from, to, program, builders };
    this.#converter.run({ source, options: { ...options, ...connection } });
  }

  /** @param {Outcome} outcome */
  #receive({ output, problems }) {
    if (output) this.#state = 'ready';
    else this.#state = problems.length ? 'failed' : 'empty';
    const keepsStale = this.#state === 'failed' && this.#output?.to === this.#host.settings.to;
    if (!keepsStale) this.#output = output;
    this.#render();

    const listed = problems.slice(0, MAX_LISTED_PROBLEMS).map((problem) => ({
      ...problem,
      message: this.#revealed ? problem.message : maskMessage(problem.message),
    }));
    this.#showProblems(listed, problems.length - listed.length);
    // A screen reader hears of the outcome once typing has paused.
    this.#announce(summaryOf(output, listed[0], problems.length), 700);
  }

  /** @param {Problem[]} problems @param {number} unlisted */
  #showProblems(problems, unlisted) {
    const source = this.#editors?.source;
    source?.underline(problems);
    const items = problems.map((problem) => problemItem(problem, () => source?.goTo(problem)));
    if (unlisted) items.push(h('li', { class: 'problem' }, `and ${unlisted} more`));
    this.controls.problems.replaceChildren(...items);
  }

  /** @param {string} message @param {number} [delay] */
  #announce(message, delay = 0) {
    this.#after('announce', delay, () => {
      if (this.controls.status.textContent !== message) this.controls.status.textContent = message;
    });
  }

  #render() {
    const { source, from, readonly, noImports, program, uri } = this.#host.settings;
    const output = this.#output;
    const text = (noImports && !program ? output?.withoutImports : output?.text) ?? '';
    const masked = maskCode(text);
    this.#shownText = this.#revealed ? text : masked;
    this.#editors?.source.show({
      text: source,
      language: from === 'auto' ? (output?.from ?? 'shell') : from,
      readonly,
      masked: !this.#revealed,
    });
    this.#editors?.output.show({
      text: this.#shownText,
      language: output?.to ?? '',
      readonly: true,
    });

    const hasPassword =
      masked !== text || maskCode(source) !== source || (program && maskUri(uri) !== uri);
    this.controls.revealToggle.hidden = !hasPassword;
    this.controls.reveal.checked = this.#revealed;
    this.#renderSettings();
    this.#renderState();
  }

  #renderSettings() {
    const { controls } = this;
    const { from, to, readonly, noImports, program, builders, database, collection } =
      this.#host.settings;
    controls.from.value = from;
    controls.from.disabled = controls.swap.hidden = readonly;
    controls.to.value = to;
    controls.imports.checked = program || !noImports;
    controls.imports.disabled = program;
    controls.program.checked = program;
    controls.builders.disabled = !languageNamed(to)?.builders;
    controls.builders.checked = builders && !controls.builders.disabled;
    controls.connection.hidden = !program;
    controls.database.value = database;
    controls.collection.value = collection;
    // Masking under the caret would swallow a password as it is typed.
    if (!controls.uri.matches(':focus')) controls.uri.value = this.#shownUri();
  }

  #renderState() {
    const { auto, swap, copy, download, output, outputPane, notice } = this.controls;
    const state = this.#state;
    const isDetected = this.#host.settings.from === 'auto' && state !== 'failed';
    const detected = isDetected && languageNamed(this.#output?.from);
    auto.textContent = detected ? `Auto-detect (${detected.name})` : 'Auto-detect';
    // Not `disabled`, which would drop the focus from a button while its own result is worked out.
    for (const button of [swap, copy, download]) button.ariaDisabled = String(state !== 'ready');
    output.ariaBusy = String(state === 'working');
    outputPane.dataset.state = state;
    if (state === 'working' && output.inert) return;
    output.inert = state === 'failed';
    notice.textContent = NOTICES[state];
  }

  /** @param {Output} output */
  async #copy({ from, to }) {
    const text = this.#shownText;
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // Plain HTTP and sandboxed frames have no clipboard API.
      this.#editors?.output.selectAll();
      if (!document.execCommand('copy')) {
        const advice = 'The browser refused to copy. The output is selected: press Ctrl+C or ⌘C.';
        this.controls.notice.textContent = advice;
        return this.#announce(advice);
      }
      this.controls.copy.focus();
    }
    this.controls.copyLabel.textContent = 'Copied';
    this.#after('copied', 1500, () => (this.controls.copyLabel.textContent = 'Copy'));
    this.#announce('Copied to the clipboard.');
    this.#host.onCopy({ text, from, to });
  }

  /** @param {Output} output */
  #download({ to }) {
    const text = this.#shownText.replace(/\n?$/, '\n');
    // A public class compiles only in a file of its name.
    const name = /^public class (\w+)/m.exec(text)?.[1] ?? 'query';
    // As text/plain, some browsers would add .txt to the name.
    const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
    h('a', { href, download: name + languageNamed(to)?.extensions[0] }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}

const NOTICES = {
  empty: '',
  ready: '',
  working: 'Converting…',
  failed: 'Fix the error to get code you can copy.',
};

/**
 * @param {Output | undefined} output
 * @param {Problem | undefined} first
 * @param {number} count
 */
function summaryOf(output, first, count) {
  if (!output) return first ? `Error: ${first.message} ${placeOf(first)}` : '';
  const warnings = count ? `, with ${count} warning${count > 1 ? 's' : ''}` : '';
  return `Converted ${languageNamed(output.from)?.name} to ${languageNamed(output.to)?.name}${warnings}.`;
}
