/** A language to write, for `pair`. What it holds is private. */
declare const writer: { readonly role: unique symbol };
export = writer;
