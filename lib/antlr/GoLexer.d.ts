declare const GoLexer: unknown;
export = GoLexer;
