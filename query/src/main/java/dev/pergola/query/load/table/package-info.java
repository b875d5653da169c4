/** Files that hold rows under a header (delimited text, sheets, bare lists), and what the header says that each column is. */
package dev.pergola.query.load.table;
