declare const RubyParser: unknown;
export = RubyParser;
