/** Each has an attribute of the same name, but for `noImports`, whose is `no-imports`. */
export interface Settings {
  source: string;
  /** A language's id or alias, or `auto`. It reads back as the id. */
  from: string;
  to: string;
  noImports: boolean;
  program: boolean;
  builders: boolean;
  /** For `program`, as are `database` and `collection`. */
  uri: string;
  database: string;
  collection: string;
  /** The user cannot change the source or its language. */
  readonly: boolean;
  /** Nothing is shown until `showModal()`. */
  modal: boolean;
}

export interface ExportToLanguageElement extends HTMLElement, Settings {
  showModal(): void;
  close(): void;
}

declare global {
  interface HTMLElementTagNameMap {
    'export-to-language': ExportToLanguageElement;
  }

  interface HTMLElementEventMap {
    /** The user changed a setting. The element's properties hold the new values. */
    'export-change': Event;
    'export-copy': CustomEvent<{ text: string; from: string; to: string }>;
    'export-close': Event;
  }
}
