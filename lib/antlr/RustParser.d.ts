declare const RustParser: unknown;
export = RustParser;
