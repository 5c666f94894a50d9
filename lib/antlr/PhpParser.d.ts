declare const PhpParser: unknown;
export = PhpParser;
