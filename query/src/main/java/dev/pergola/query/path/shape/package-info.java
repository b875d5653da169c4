/**
 * Paths of any shape: several links, repeated subpaths, modes and selectors. A {@link
 * dev.pergola.query.path.shape.Shape} is compiled to a small program, and searched over states that are each a vertex
 * and a place in that program. {@link dev.pergola.query.path.shape.Strategy} picks the search.
 */
package dev.pergola.query.path.shape;
