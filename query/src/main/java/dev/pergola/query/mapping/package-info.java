/**
 * Tables read as a property graph. A {@link dev.pergola.query.mapping.Mapping} says which rows are which elements, and a
 * {@link dev.pergola.query.mapping.MappedGraph} answers a query's reads from the tables' own pages and indexes. Nothing
 * is copied.
 */
package dev.pergola.query.mapping;
