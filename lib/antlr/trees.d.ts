declare const trees: Record<string, () => { Lexer: unknown; contexts: unknown[] }>;
export = trees;
