declare const PythonParser: unknown;
export = PythonParser;
