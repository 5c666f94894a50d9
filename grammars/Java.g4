// The part of Java that queries are written in. Operators are flat here and get their precedence in
// the Visitor, which also makes one token of each type, cast and lambda head.
grammar Java;

// Skipped is a whole switch, enum, interface, record or inner class, of which nothing is read.
tokens { Type, ReturnType, Cast, Arrow, BlockArrow, Skipped }

program: statement* EOF;

statement
    : ';' | control | importing | jump | simple ';'
    | modifier* (block | variables ';' | method | classDeclaration | skipped)
    ;
block: '{' statement* '}';
simple: expression;
skipped: Skipped;
importing: ('import' | 'package') Modifier? Name ('.' (Name | '*'))* ';';
jump: ('return' | 'throw' | 'break' | 'continue' | 'assert') expression? ';';

// `else`, `catch` and the like stand alone, which spares the lookahead that joining them needs.
control
    : ('if' | 'for' | 'while' | 'catch' | 'synchronized') head statement
    | ('else' | 'do' | 'finally') statement
    | 'try' head? block
    ;
head: '(' clause? (';' clause?)* ')';
clause: Modifier? variables | expression (',' expression)*;

modifier: Modifier | Annotation arguments?;
classDeclaration: 'class' (Name | Type | ',' | '.' | '<' | '>' | '>>')+ block;
method: ReturnType Name '(' (parameter (',' parameter)*)? ')' ('throws' (Name | ',' | '.')+)? (block | ';');
parameter: modifier* Type Name;
variables: Type declarator (',' declarator)*;
declarator: Name ('[' ']')* (('=' | ':') (initializer | expression))?;
initializer: '{' (initializer | expression)? (',' (initializer | expression)?)* '}';

expression: operand (operator operand)*;
operand
    : ('-' | '+' | '~' | '!' | '++' | '--' | cast | lambdaHead)*
      ((literal | group | creation) (member | arguments | index | step)* | blockLambda)
    ;
operator
    : '+' | '-' | '*' | '/' | '%' | '<<' | '>>' | '>>>' | '&' | '|' | '^' | '&&' | '||'
    | '==' | '!=' | '<' | '>' | '<=' | '>=' | 'instanceof' | '?' | ':' | '=' | CompoundAssign
    ;
cast: Cast;
lambdaHead: Arrow;
blockLambda: BlockArrow block;

literal: Name | Numeral | Text | TextBlock | Character | '...';
group: '(' expression ')';
creation: 'new' Type (arguments block? | '[' expression? ']' initializer?);
member: ('.' | '::') (Name | 'class' | 'new');
arguments: '(' (expression (',' expression)*)? ')';
index: '[' expression ']';
step: '++' | '--';

Modifier: 'public' | 'protected' | 'private' | 'static' | 'final' | 'abstract' | 'volatile' | 'transient';
CompoundAssign: ([-+*/%&|^] | '<<' | '>>' | '>>>') '=';
Annotation: '@' Letter (Letter | [0-9.])*;
Name: Letter (Letter | [0-9])*;
// Loose on purpose: the Visitor explains a malformed number better than a parser could.
Numeral: '0' [xXbB] [0-9a-zA-Z_]* | ([0-9] [0-9_]* ('.' [0-9_]*)? | '.' [0-9] [0-9_]*) ([eE] [+-]? [0-9_]+)? Letter*;
TextBlock: '"""' ('\\' . | ~'\\')*? '"""';
Text: '"' (~["\\\n] | '\\' ~'\n')* '"';
Character: '\'' (~['\\\n] | '\\' ~'\n')* '\'';
Comment: ('//' ~'\n'* | '/*' .*? '*/') -> channel(HIDDEN);
OpenComment: '/*';
Space: [ \t\n\u000B\f]+ -> skip;
Unexpected: .;

fragment Letter: [a-zA-Z_$\u007F];
