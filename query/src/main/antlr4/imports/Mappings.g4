// The statements that show tables as a property graph.
parser grammar Mappings;

tokens { ARE, DESTINATION, LABEL, OF, PROPERTIES, RELATIONSHIP, SOURCE }

mappingStatement
    : CREATE (OR REPLACE)? PROPERTY GRAPH ifNotExists? name
      (VERTEX | NODE) TABLES LPAREN vertices+=elementTable (COMMA vertices+=elementTable)* RPAREN
      ((EDGE | RELATIONSHIP) TABLES LPAREN edges+=edgeTable (COMMA edges+=edgeTable)* RPAREN)?     # createMapping
    | DESCRIBE PROPERTY GRAPH name                                                                 # describeMapping
    | SHOW PROPERTY GRAPHS                                                                         # showMappings
    ;

elementTable : elementHead elementLabels ;
edgeTable : elementHead SOURCE from=endPoint DESTINATION to=endPoint elementLabels ;
elementHead : table=name (AS as=name | bare=(WORD | BACK_QUOTED | DOUBLE_QUOTED))? (KEY nameList)? ;
endPoint : ((KEY own=nameList)? REFERENCES)? name theirs=nameList? ;
elementLabels : elementProperties? | elementLabel+ ;
elementLabel : (LABEL name | DEFAULT LABEL) elementProperties? ;

elementProperties
    : NO PROPERTIES
    | PROPERTIES (ARE? ALL COLUMNS (EXCEPT nameList)? | LPAREN column (COMMA column)* RPAREN)
    ;

// These may be an alias without AS.
mappingWord : ARE | DESTINATION | LABEL | OF | PROPERTIES | RELATIONSHIP | SOURCE ;
