// SELECT. Tokens marks each bracket that opens a query as LQUERY, so no decision has to look past nested brackets.
parser grammar Select;

tokens {
    COLUMNS, CROSS, FETCH, FULL, GRAPH_TABLE, HAVING, ILIKE, INNER, JOIN, LATERAL, LEFT, NATURAL, OUTER, OVER, PARTITION,
    RECURSIVE, RIGHT, ROW, ROWS, SELECT, SOME, USING, VALUES
}

select : (WITH RECURSIVE? common (COMMA common)*)? selectBody selectCombination* (paging (ROW | ROWS)? | fetch)* ;
common : name nameList? AS subselect ;
subselect : LQUERY select RPAREN ;
selectCombination : op=(UNION | EXCEPT | INTERSECT) (ALL | DISTINCT)? selectBody ;
selectBody : selectBlock | VALUES valuesRow (COMMA valuesRow)* | subselect ;
valuesRow : LPAREN expressions RPAREN ;
fetch : FETCH (FIRST | NEXT) ((ROW | ROWS) | count=term (ROW | ROWS)) ONLY ;

selectBlock
    : SELECT (DISTINCT | ALL)? selectItems (FROM sources)? where? (GROUP BY (LPAREN RPAREN | expressions))?
      (HAVING having=expression)?
    ;

selectItems : selectItem (COMMA selectItem)* ;
selectItem : (table=name DOT)? STAR | expression alias? ;
alias : AS name | WORD | BACK_QUOTED | DOUBLE_QUOTED | looseWord ;

sources : joined (COMMA joined)* ;
joined : source join* ;
join : (CROSS | NATURAL joinKind?) JOIN source | joinKind? JOIN source (ON expression | USING nameList) ;
joinKind : INNER | (LEFT | RIGHT | FULL) OUTER? ;

source
    : LPAREN joined RPAREN
    | LATERAL? (subselect | graphTable | tableCall) (alias nameList?)?
    | name (alias nameList?)?
    ;

graphTable : GRAPH_TABLE LPAREN (name COMMA?)? MATCH graphPattern COLUMNS LPAREN selectItems RPAREN RPAREN ;
tableCall : (graph=name DOT)? procedure=name LPAREN (argument (COMMA argument)*)? RPAREN ;

window : OVER LPAREN (PARTITION BY expressions)? (ORDER BY sortKey (COMMA sortKey)*)? RPAREN ;
rowFilter : FILTER LPAREN WHERE expression RPAREN ;

selectWord
    : COLUMNS | CROSS | FETCH | FULL | GRAPH_TABLE | HAVING | ILIKE | INNER | JOIN | LATERAL | LEFT | NATURAL | OUTER | OVER
    | PARTITION | RECURSIVE | RIGHT | ROW | ROWS | SOME | USING | VALUES
    ;
