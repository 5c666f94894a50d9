declare const RustLexer: unknown;
export = RustLexer;
