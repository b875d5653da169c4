// The statements that define and change tables.
parser grammar Tables;

tokens { INTO, KEY, REFERENCES, TABLE, TABLES }

// These may be an alias without AS.
tableWord : KEY | REFERENCES | TABLE | TABLES ;

// These may not, since they can follow a table or a column of a SELECT.
tableClauseWord : INTO ;
