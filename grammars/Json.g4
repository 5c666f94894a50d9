// JSON, with the extras that the drivers' own JSON readers take: bare keys, single quotes, shell
// constructors and regular expressions. The Visitor decides which of those are allowed.
grammar Json;

// Several values are several log lines or commands.
program: (value (',' | ';')?)* EOF;
// A filter typed without its braces.
bareObject: members ';'? EOF;

value: literal | object | array | call;
literal: Text | SingleQuoted | Numeral | Regex;
object: '{' members '}';
members: pair? (',' pair?)*;
pair: (Text | SingleQuoted | Name | Numeral) ':' value;
array: '[' value? (',' value?)* ']';
call: 'new'? Name ('(' (value (',' value)*)? ')')?;

Name: Letter (Letter | [0-9.])* | '-Infinity';
// Loose on purpose: the Visitor explains a malformed number better than a parser could.
Numeral: '-'? [0-9] [0-9.]* ([eE] [+-]? [0-9]+)?;
Text: '"' (~["\\\n] | '\\' .)* '"';
SingleQuoted: '\'' (~['\\\n] | '\\' .)* '\'';
Comment: ('//' ~'\n'* | '/*' .*? '*/') -> channel(HIDDEN);
Regex: '/' (~[*/\\\n] | '\\' .) (~[/\\\n] | '\\' .)* '/' [a-z]*;
Space: [ \t\n\u000B\f]+ -> skip;
Unexpected: .;

fragment Letter: [a-zA-Z_$\u007F];
