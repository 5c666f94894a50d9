declare const PythonLexer: unknown;
export = PythonLexer;
