/**
 * The way into the query engine: text is parsed, a statement is bound and planned for a graph, and a plan is run in
 * slices. All of it is plain synchronous code.
 */
package dev.pergola.query;
