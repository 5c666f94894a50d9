/** @import { Settings } from '../types' */

import { Panel } from './Panel.js';
import {
  DEFAULTS,
  SETTING_NAMES,
  SETTING_OF_ATTRIBUTE,
  attributeValue,
  settingValue,
} from './settings.js';
import styles from './styles.css';

// A constructed sheet needs no 'unsafe-inline' in the page's policy.
const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

/** What a host sees: properties, attributes, events and the modal. types.d.ts describes them. */
class ExportToLanguageElement extends HTMLElement {
  static observedAttributes = [...SETTING_OF_ATTRIBUTE.keys()];

  static {
    for (const name of SETTING_NAMES) {
      Object.defineProperty(this.prototype, name, {
        configurable: true,
        enumerable: true,
        /** @this {ExportToLanguageElement} */
        get() {
          return this.#settings[name];
        },
        /** @this {ExportToLanguageElement} */
        set(value) {
          this.#assign({ [name]: value });
        },
      });
    }
  }

  #root = this.attachShadow({ mode: 'open' });
  /** @type {Settings} */
  #settings = { ...DEFAULTS };
  #panel = new Panel({
    settings: this.#settings,
    onChange: (changes) => {
      this.#assign(changes);
      this.dispatchEvent(new Event('export-change', { bubbles: true }));
    },
    onCopy: (detail) =>
      this.dispatchEvent(new CustomEvent('export-copy', { bubbles: true, detail })),
  });

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [sheet];
    const { dialog, close } = this.#panel.controls;
    close.onclick = () => this.close();
    dialog.onclose = () => {
      this.#arrange();
      this.dispatchEvent(new Event('export-close', { bubbles: true }));
    };
  }

  connectedCallback() {
    // A property set before the element was defined would hide its accessor.
    for (const name of SETTING_NAMES.filter((each) => Object.hasOwn(this, each))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      this.#assign({ [name]: value });
    }
    this.#arrange();
  }

  disconnectedCallback() {
    this.close();
    this.#panel.stop();
  }

  /**
   * @param {string} attribute
   * @param {string | null} _previous
   * @param {string | null} text
   */
  attributeChangedCallback(attribute, _previous, text) {
    const name = SETTING_OF_ATTRIBUTE.get(attribute);
    if (name) this.#assign({ [name]: attributeValue(name, text) });
  }

  showModal() {
    const { dialog, to } = this.#panel.controls;
    if (dialog.open) return;
    this.#assign({ modal: true });
    dialog.showModal();
    this.#arrange();
    to.focus();
  }

  close() {
    this.#panel.controls.dialog.close();
  }

  /** @param {{ [Name in keyof Settings]?: unknown }} given */
  #assign(given) {
    const changes = SETTING_NAMES.filter((name) => name in given)
      .map((name) => /** @type {const} */ ([name, settingValue(name, given[name])]))
      .filter(([name, value]) => value !== this.#settings[name]);
    if (!changes.length) return;
    Object.assign(this.#settings, Object.fromEntries(changes));
    if ('modal' in given) this.#arrange();
    else this.#panel.refresh();
  }

  /** Puts the panel in the page or in the dialog, and runs it only while it can be seen. */
  #arrange() {
    if (!this.isConnected) return;
    const { dialog, panel } = this.#panel.controls;
    const { modal } = this.#settings;
    if (!modal) dialog.close();
    const parent = modal ? dialog : this.#root;
    if (panel.parentNode !== parent) {
      this.#root.replaceChildren(dialog);
      parent.append(panel);
    }
    if (!modal || dialog.open) this.#panel.start(this.#root);
    else this.#panel.stop();
  }
}

// Two bundles on one page may each hold a copy.
if (!customElements.get('export-to-language'))
  customElements.define('export-to-language', ExportToLanguageElement);
