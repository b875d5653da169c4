// The statements that show tables as a property graph.
parser grammar Mappings;

tokens { DESTINATION, LABEL, PROPERTIES, SOURCE }

// These may be an alias without AS.
mappingWord : DESTINATION | LABEL | PROPERTIES | SOURCE ;
