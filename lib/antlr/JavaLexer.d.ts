declare const JavaLexer: unknown;
export = JavaLexer;
