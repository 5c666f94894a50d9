declare const PhpLexer: unknown;
export = PhpLexer;
