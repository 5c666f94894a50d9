declare const RubyLexer: unknown;
export = RubyLexer;
