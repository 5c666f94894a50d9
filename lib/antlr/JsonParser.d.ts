declare const JsonParser: unknown;
export = JsonParser;
