/** Whole-graph algorithms and their jobs, against published outputs, JGraphT and plain loops. */
package dev.pergola.algorithms;
