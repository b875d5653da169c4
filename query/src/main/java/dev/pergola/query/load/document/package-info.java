/**
 * JSON and GraphML, whose elements come in any order and name their own properties. Each is parsed once, into temporary
 * tables of vertices and edges, which are then typed and checked like any other.
 */
package dev.pergola.query.load.document;
