/** The journey of mapped tables: {@code GRAPH_TABLE} within SQL, while the rows under it come and go. */
package dev.pergola.soak.journey.tables;
