declare const GoParser: unknown;
export = GoParser;
