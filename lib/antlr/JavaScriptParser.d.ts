declare const JavaScriptParser: unknown;
export = JavaScriptParser;
