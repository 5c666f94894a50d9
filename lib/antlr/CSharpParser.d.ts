declare const CSharpParser: unknown;
export = CSharpParser;
