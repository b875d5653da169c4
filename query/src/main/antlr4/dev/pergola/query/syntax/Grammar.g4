/*
 * The query language. Every decision needs only a few tokens of lookahead, so parsing takes linear time in SLL mode.
 * Repetition is written as loops, and only brackets and CASE recurse. ExpressionBuilder applies precedence.
 */
grammar Grammar;

options { contextSuperClass = ParseNode; }

import Select, Tables, Mappings;

// The keywords. Tokens looks each WORD up among them, which starts faster than a lexer rule for each.
// The imported grammars add theirs. LQUERY, which comes before them all, is the bracket that opens a query in SQL.
tokens {
    LQUERY,
    ACYCLIC, ALL, ANALYZE, AND, ANY, AS, ASC, ASCENDING, BEGIN, BETWEEN, BOTH, BY, CALL, CASE, CHEAPEST, COMMIT, CONTAINS,
    COST, COUNT, CREATE, DATE, DATETIME, DELETE, DESC, DESCENDING, DESCRIBE, DETACH, DIFFERENT, DISTINCT, DROP, EDGE,
    EDGES, ELEMENTS, ELSE, END, ENDS, ESCAPE, ESTIMATE, EXCEPT, EXISTS, EXPLAIN, FALSE, FILTER, FIRST, FOR, FROM,
    GRAPH, GRAPHS, GROUP,
    GROUPS, IF, IN, INDEX, INDEXES, INSERT, INTERSECT, IS, LABELED, LABELS, LAST, LEADING, LET, LIKE, LIMIT, MATCH, MERGE, NEXT,
    NODE, NODETACH, NOT, NULL, NULLS, OFFSET, ON, ONLY, OPTIONAL, OR, ORDER, ORDINALITY, PATH, PATHS, PROPERTY, READ,
    REMOVE, REPEATABLE, RETURN, ROLLBACK, SESSION, SET, SHORTEST, SHOW, SIMPLE, SKIP_, START, STARTS, THEN, TIMESTAMP,
    TRAIL, TRAILING, TRANSACTION, TRUE, UNION, UNIQUE, UNKNOWN, USE, VALUE, VERTEX, WALK, WHEN, WHERE, WITH, WRITE, XOR, YIELD,
    ZONED
}

// ---- Statements ----

script : statement? (SEMICOLON statement?)* EOF ;

statement
    : query                                                                                        # run
    | (EXPLAIN (ANALYZE | COLUMNS)?)? sql                                                          # runSql
    | mappingStatement                                                                             # mapping
    | USE name query?                                                                              # use
    | SESSION SET PROPERTY? GRAPH name                                                             # setGraph
    | EXPLAIN (ANALYZE | COLUMNS)? (USE name)? query                                               # explain
    | CREATE PROPERTY? GRAPH ifNotExists? name ANY?                                                # createGraph
    | CREATE indexSort? INDEX ifNotExists? index=name ON (VERTEX | NODE | EDGE) label=name nameList
        indexOptions?                                                                              # createIndex
    | DROP PROPERTY? GRAPH ifExists? name cascade?                                                 # dropGraph
    | DROP INDEX ifExists? name                                                                    # dropIndex
    | DESCRIBE GRAPH name?                                                                         # describeGraph
    | ANALYZE GRAPH name?                                                                          # analyzeGraph
    | SHOW listing=(GRAPHS | LABELS | INDEXES)                                                     # show
    | tableStatement                                                                               # onTables
    | (START TRANSACTION | BEGIN TRANSACTION?) isolation? (READ (ONLY | WRITE))?                   # startTransaction
    | COMMIT                                                                                       # commit
    | ROLLBACK                                                                                     # rollback
    ;

// What reads or changes rows.
sql : select | rowChange ;

// Every level is served by the highest.
isolation : ISOLATION LEVEL (SERIALIZABLE | REPEATABLE READ | READ (COMMITTED | UNCOMMITTED)) COMMA? ;
ifNotExists : IF NOT EXISTS ;
ifExists : IF EXISTS ;
nameList : LPAREN name (COMMA name)* RPAREN ;

// ---- Queries ----

query : stage (NEXT stage)* ;
stage : block combination* ;
combination : op=(UNION | EXCEPT | INTERSECT) (ALL | DISTINCT)? block ;
block : clause+ result? | result ;

clause
    : OPTIONAL? MATCH graphPattern                                                                 # matchClause
    | LET binding (COMMA binding)*                                                                 # letClause
    | FILTER WHERE? expression                                                                     # filterClause
    | FOR name IN expression (WITH (ORDINALITY | OFFSET) name)?                                    # forClause
    | CALL name LPAREN (argument (COMMA argument)*)? RPAREN yields?                                # callClause
    | OPTIONAL? CALL (LPAREN (name (COMMA name)*)? RPAREN)? LBRACE query RBRACE                    # inlineCallClause
    | paging                                                                                       # pagingClause
    | INSERT chain (COMMA chain)*                                                                  # insertClause
    | MERGE chain mergeAction*                                                                     # mergeClause
    | SET setItem (COMMA setItem)*                                                                 # setClause
    | REMOVE removeItem (COMMA removeItem)*                                                        # removeClause
    | (DETACH | NODETACH)? DELETE expressions                                                      # deleteClause
    ;

binding : name EQ expression ;
argument : (variable NAMED)? expression ;
yields : YIELD (STAR | yieldItem (COMMA yieldItem)*) ;
yieldItem : name (AS name)? ;
mergeAction : ON (CREATE | MATCH) SET setItem (COMMA setItem)* ;
setItem : name (DOT name EQ expression | (EQ | PLUS_EQ) expression | labelList) ;
removeItem : name (DOT name | labelList) ;
labelList : (COLON | IS) name ((COLON | AMPERSAND) name)* ;

result : RETURN (DISTINCT | ALL)? (STAR | column) (COMMA column)* (GROUP BY (LPAREN RPAREN | expressions))? paging* ;
column : expression (AS name)? ;
paging : ORDER BY sortKey (COMMA sortKey)* | (OFFSET | SKIP_ | LIMIT) expression ;
sortKey : expression (ASC | ASCENDING | DESC | DESCENDING)? (NULLS (FIRST | LAST))? ;

// ---- Patterns. Arrows are made of single characters here, so that x<-1 compares elsewhere. ----

graphPattern : (DIFFERENT EDGES | REPEATABLE ELEMENTS)? path (COMMA path)* where? ;
path : (name EQ)? selector? pathMode? (PATH | PATHS)? (GROUP | GROUPS)? chain ;
selector : ALL (SHORTEST | CHEAPEST)? | ANY (SHORTEST | CHEAPEST | INTEGER)? | SHORTEST INTEGER? ;
pathMode : WALK | TRAIL | SIMPLE | ACYCLIC ;
chain : (vertex | edge | subpath)+ ;
vertex : LPAREN filler RPAREN ;
edge : LT? MINUS (LBRACKET filler cost? RBRACKET MINUS)? GT? quantifier? ;
subpath : LPAREN (name EQ)? (pathMode (PATH | PATHS)?)? chain where? cost? (ESTIMATE expression)? RPAREN quantifier? ;
filler : (variable | DOUBLE_QUOTED)? ((COLON | IS) labels)? map? where? ;
where : WHERE expression ;
cost : COST expression ;
quantifier : STAR | PLUS | QUESTION | LBRACE (min=INTEGER (COMMA max=INTEGER?)? | COMMA max=INTEGER?) RBRACE ;

labels : labelTerm (BAR labelTerm)* ;
labelTerm : labelFactor ((AMPERSAND | COLON) labelFactor)* ;
labelFactor : BANG* (name | PERCENT | LPAREN labels RPAREN) ;

// ---- Expressions ----

expressions : expression (COMMA expression)* ;
expression : condition (ops+=(OR | XOR | AND) condition)* ;
condition : NOT* value (comparison isTest? | isTest)? ;

comparison
    : op=(EQ | NE | LT | LE | GT | GE) (all=(ANY | SOME | ALL) subselect | value)                  # relation
    | NOT? IN (LPAREN expressions? RPAREN | atom suffix* operation*)                               # membership
    | NOT? BETWEEN value AND value                                                                 # between
    | NOT? (LIKE | ILIKE) value (ESCAPE value)?                                                    # like
    | (NOT? (STARTS WITH | ENDS WITH | CONTAINS) | MATCHES) value                                  # textTest
    | COLON labels                                                                                 # labelTest
    ;

isTest : IS NOT? (NULL | UNKNOWN | TRUE | FALSE | LABELED labels | DISTINCT FROM value | (SOURCE | DESTINATION) OF term) ;
value : term operation* ;
operation : op=(CONCAT | PLUS | MINUS | STAR | SLASH | PERCENT) term ;
term : signs+=(PLUS | MINUS)* (atom | LPAREN expression (COMMA rest=expressions)? RPAREN) suffix* ;
suffix : DOT name | LBRACKET expression RBRACKET | MINUS GT GT? key=(TEXT | INTEGER)
    | CAST_TO name more=(PRECISION | VARYING)? typeSize? typeZone? ;

// The place counts the positional parameters up to this one.
atom locals [int place]
    : (INTEGER | FLOAT | TEXT | DOUBLE_QUOTED | BYTES | TRUE | FALSE | NULL)                       # literal
    | (PARAMETER | QUESTION)                                                                       # parameter
    | LBRACKET expressions? RBRACKET                                                               # list
    | map                                                                                          # mapAtom
    | CASE subject=expression? branch+ (ELSE otherwise=expression)? END                            # caseAtom
    | EXISTS (LBRACE subquery RBRACE | LPAREN subquery RPAREN)                                     # exists
    | EXISTS? subselect                                                                            # selectAtom
    | (COUNT | VALUE) LBRACE subquery RBRACE                                                       # countOrValue
    | (DATE | TIME | ZONED? DATETIME | TIMESTAMP) text=(TEXT | DOUBLE_QUOTED)                      # dateTime
    | variable (LPAREN arguments? RPAREN rowFilter? window?)?                                      # variableOrCall
    ;

arguments
    : STAR
    | side=(LEADING | TRAILING | BOTH) unwanted=(TEXT | DOUBLE_QUOTED) FROM expression
    | (DISTINCT | ALL)? expressions
        (AS name+ typeSize? | FROM expression (FOR expression)? | ORDER BY sortKey (COMMA sortKey)*)?
    ;

typeSize : LPAREN INTEGER (COMMA INTEGER)? RPAREN ;
typeZone : (WITH | WITHOUT) TIME ZONE ;
branch : WHEN expression THEN expression ;
map : LBRACE (entry (COMMA entry)*)? RBRACE ;
entry : (name | TEXT) COLON expression ;
subquery : query | graphPattern ;

// ---- Names ----

// Where only a name can stand, every keyword is one.
name : variable | DOUBLE_QUOTED | reserved ;

// These are variables only in quotes, or before a dot or a colon.
reserved
    : ALL | AND | AS | CASE | DISTINCT | EXISTS | FALSE | IS | NOT | NULL | OR | RETURN | SELECT | THEN | TRUE | WHEN | WHERE
    ;

variable
    : WORD | BACK_QUOTED | ANY | ASC | ASCENDING | BETWEEN | BY | CONTAINS | DESC | DESCENDING | ELSE | END | ENDS
    | ESCAPE | EXCEPT | FILTER | FOR | FROM | GROUP | IN | INTERSECT | LIKE | LIMIT | MATCH | NULLS | OFFSET | ON
    | ORDER | SET | SKIP_ | STARTS | UNION | WITH | XOR | looseWord | selectWord | tableClauseWord
    ;

// The keywords that may be an alias without AS.
looseWord
    : ACYCLIC | ANALYZE | BEGIN | BOTH | CALL | CHEAPEST | COMMIT | COST | COUNT | CREATE | DATE | DATETIME | DELETE
    | DESCRIBE | DETACH | DIFFERENT | DROP | EDGE | EDGES | ELEMENTS | EXPLAIN | FIRST | GRAPH | GRAPHS | GROUPS | IF
    | INDEX | INDEXES | INSERT | LABELED | LABELS | LAST | LEADING | LET | MERGE | NEXT | NODE | NODETACH | ONLY
    | OPTIONAL | ORDINALITY | PATH | PATHS | PROPERTY | READ | REMOVE | REPEATABLE | ROLLBACK | SESSION | SHORTEST
    | SHOW | SIMPLE | START | TIMESTAMP | TRAIL | TRAILING | TRANSACTION | UNIQUE | UNKNOWN | USE | VALUE | VERTEX
    | ESTIMATE | WALK | WRITE | YIELD | ZONED | tableWord | mappingWord
    ;

// ---- Tokens ----

AMPERSAND : '&' ;
BANG : '!' ;
BAR : '|' ;
COLON : ':' ;
CAST_TO : '::' ;
COMMA : ',' ;
CONCAT : '||' ;
DOT : '.' ;
EQ : '=' ;
GE : '>=' ;
GT : '>' ;
LBRACE : '{' ;
LBRACKET : '[' ;
LE : '<=' ;
LPAREN : '(' ;
LT : '<' ;
MATCHES : '=~' ;
MINUS : '-' ;
NAMED : '=>' ;
NE : '<>' | '!=' ;
PERCENT : '%' ;
PLUS : '+' ;
PLUS_EQ : '+=' ;
QUESTION : '?' ;
RBRACE : '}' ;
RBRACKET : ']' ;
RPAREN : ')' ;
SEMICOLON : ';' ;
SLASH : '/' ;
STAR : '*' ;

INTEGER : Digits | '0' [xX] [0-9a-fA-F]+ ;
FLOAT : Digits? '.' Digits Exponent? | Digits Exponent ;
BYTES : [xX] '\'' ~'\''* '\'' ;
TEXT : '\'' (~'\'' | '\'\'')* '\'' ;
DOUBLE_QUOTED : '"' (~'"' | '""')* '"' ;
BACK_QUOTED : '`' (~'`' | '``')* '`' ;
PARAMETER : '$' ((Letter | [0-9])+ | BACK_QUOTED | DOUBLE_QUOTED) ;
WORD : Letter (Letter | [0-9])* ;

// Tokens drops it, unless it is a Cypher arrow.
DASH_COMMENT : '--' ~[\r\n]* ;
COMMENT : ('//' ~[\r\n]* | '/*' .*? '*/') -> skip ;
SPACE : [ \t\r\n\f\u00A0\u2000-\u200A\u2028\u2029\u202F\u3000\uFEFF]+ -> skip ;
UNCLOSED : ['"`] | '/*' ;
STRAY : . ;

fragment Digits : [0-9]+ ('_' [0-9]+)* ;
fragment Exponent : [eE] [+-]? [0-9]+ ;
// Anything outside ASCII that is not a space. Tokens checks the rest: Unicode's classes are slow to load.
fragment Letter : [a-zA-Z_\u00A1-\u1FFF\u200B-\u2027\u2030-\u2FFF\u3001-\uFEFE\uFF00-\uFFFF] ;
