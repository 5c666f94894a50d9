declare const CSharpLexer: unknown;
export = CSharpLexer;
