/** Files that hold rows of text under a header, and what the header says that each column is. */
package dev.pergola.query.load.table;
