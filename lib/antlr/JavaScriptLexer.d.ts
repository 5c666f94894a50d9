declare const JavaScriptLexer: unknown;
export = JavaScriptLexer;
