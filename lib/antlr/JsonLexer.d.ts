declare const JsonLexer: unknown;
export = JsonLexer;
