// The statements that define and change tables.
parser grammar Tables;

tokens {
    ACTION, ADD, ALTER, ALWAYS, AUTO_INCREMENT, CASCADE, CHECK, COLUMN, CONFLICT, CONSTRAINT, CONSTRAINTS, DEFAULT, DO,
    FOREIGN, GENERATED, IDENTITY, INCREMENT, INTO, KEY, NO, NOTHING, OVERRIDING, PRECISION, PRIMARY, REFERENCES, RENAME,
    REPLACE, RESTART, RESTRICT, RETURNING, SYSTEM, TABLE, TABLES, TIME, TO, TRUNCATE, UPDATE, VARYING, VIEW, VIEWS,
    WITHOUT, ZONE, FULLTEXT, OPTIONS, VECTOR, COMMITTED, ISOLATION, LEVEL, SERIALIZABLE, UNCOMMITTED,
    AUTOINCREMENT
}

// ---- Rows ----

rowChange
    : INSERT INTO name (AS as=name)? nameList? (OVERRIDING SYSTEM VALUE)? (select | DEFAULT VALUES) onConflict? returning?  # insertRows
    | UPDATE name alias? SET assignments (FROM sources)? where? returning?                         # updateRows
    | DELETE FROM name alias? (USING sources)? where? returning?                                   # deleteRows
    ;

onConflict : ON CONFLICT (nameList | ON CONSTRAINT name)? DO (NOTHING | UPDATE SET assignments where?) ;
assignments : binding (COMMA binding)* ;
returning : RETURNING selectItems ;

// ---- Definitions ----

tableStatement
    : CREATE TABLE ifNotExists? name LPAREN tableElement (COMMA tableElement)* RPAREN              # createTable
    | CREATE TABLE ifNotExists? name AS select                                                     # createTableAs
    | ALTER TABLE ifExists? ONLY? name alteration (COMMA alteration)*                              # alterTable
    | DROP (TABLE | VIEW) ifExists? name (COMMA name)* cascade?                                    # dropTables
    | TRUNCATE TABLE? name                                                                         # truncateTable
    | CREATE (OR REPLACE)? VIEW ifNotExists? name nameList? AS select                              # createView
    | CREATE indexSort? INDEX ifNotExists? index=name? ON table=name LPAREN indexColumn (COMMA indexColumn)* RPAREN
        indexOptions?                                                                              # createTableIndex
    | DROP INDEX ifExists? index=name ON table=name                                                # dropTableIndex
    | SHOW (TABLES | VIEWS)                                                                        # showTables
    | SHOW (what=(COLUMNS | INDEXES | CONSTRAINTS) (FROM | IN | ON) name | what=CONSTRAINTS)       # showParts
    | SHOW CREATE (TABLE | VIEW) name                                                              # showCreate
    | DESCRIBE (TABLE | VIEW)? name                                                                # describeTable
    | ANALYZE (TABLES | TABLE name)?                                                               # analyzeTables
    ;

tableElement : tableConstraint | columnDefinition ;
columnDefinition : columnName (typeName columnOption*)? ;
// It takes more than the types that there are, so that the error for another can say what to use.
typeName : name typeWord* (typeSize typeWord* | typeArguments)? typeZone? (LBRACKET INTEGER? RBRACKET)* ;
typeArguments : LPAREN (TEXT | INTEGER? name) (COMMA (TEXT | INTEGER | name))* RPAREN ;
typeWord : WORD | PRECISION | VARYING | SET | TO ;
indexColumn : name (ASC | DESC)? ;
indexSort : UNIQUE | FULLTEXT | VECTOR ;
indexOptions : OPTIONS LPAREN name NAMED values+=(INTEGER | TEXT) (COMMA name NAMED values+=(INTEGER | TEXT))* RPAREN ;
cascade : CASCADE | RESTRICT ;

columnOption
    : (CONSTRAINT name)? (PRIMARY KEY | UNIQUE | references | check | NOT? NULL | DEFAULT value)
    | GENERATED (ALWAYS | BY DEFAULT) AS IDENTITY (LPAREN identityOption+ RPAREN)?
    | numbered=(AUTO_INCREMENT | AUTOINCREMENT)
    ;

identityOption : (START WITH? | INCREMENT BY?) whole COMMA? ;
whole : MINUS? INTEGER ;
tableConstraint : (CONSTRAINT name)? (PRIMARY KEY nameList | UNIQUE nameList | FOREIGN KEY nameList references | check) ;
references : REFERENCES name nameList? keyAction* ;
keyAction : ON (DELETE | UPDATE) (NO ACTION | RESTRICT | CASCADE | SET (NULL | DEFAULT)) ;
check : CHECK LPAREN expression RPAREN ;

alteration
    : ADD (tableConstraint | COLUMN? ifNotExists? columnDefinition)                                # addPart
    | DROP (CONSTRAINT ifExists? name | COLUMN? ifExists? columnName) cascade?                     # dropPart
    | RENAME (COLUMN? columnName)? TO name                                                         # renamePart
    | ALTER COLUMN? columnName (SET DEFAULT value | DROP DEFAULT | (SET | DROP) NOT NULL | RESTART (WITH? whole)?)  # alterColumn
    ;

// Not CONSTRAINT, so that a column is told from a constraint by its first words.
columnName
    : WORD | BACK_QUOTED | DOUBLE_QUOTED | looseWord | selectWord | ASC | DESC | CONTAINS | END | ENDS | ESCAPE | FILTER
    | GROUP | LIMIT | MATCH | NULLS | OFFSET | ORDER | SET | SKIP_ | STARTS
    ;

// These may be an alias without AS.
tableWord
    : ACTION | ADD | ALTER | ALWAYS | AUTO_INCREMENT | CASCADE | CHECK | COLUMN | CONFLICT | CONSTRAINTS | DEFAULT | DO
    | FOREIGN | GENERATED | IDENTITY | INCREMENT | KEY | NO | NOTHING | OVERRIDING | PRECISION | PRIMARY | REFERENCES
    | RENAME | REPLACE | RESTART | RESTRICT | SYSTEM | TABLE | TABLES | TIME | TO | TRUNCATE | UPDATE | VARYING | VIEW
    | VIEWS | WITHOUT | ZONE | FULLTEXT | OPTIONS | VECTOR | COMMITTED | ISOLATION | LEVEL | SERIALIZABLE | UNCOMMITTED
    | AUTOINCREMENT
    ;

// These may not, since they can follow a table or a column of a SELECT, or start a constraint.
tableClauseWord : CONSTRAINT | INTO | RETURNING ;
