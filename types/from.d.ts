/** A language to read, for `pair`. What it holds is private. */
declare const reader: { readonly role: unique symbol };
export = reader;
