/**
 * Query text and its syntax tree. {@link dev.pergola.query.syntax.QueryParser} is the way in. Trees are immutable and
 * know no schema. Chains of operators, clauses and pattern elements are lists, so a tree is only as deep as its text
 * is nested, and a recursive walk is safe.
 */
package dev.pergola.query.syntax;
