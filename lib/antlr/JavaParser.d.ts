declare const JavaParser: unknown;
export = JavaParser;
