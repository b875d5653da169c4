/** Several algorithms on one collected graph, in stages that each end on disk: all of a job but its publishing. */
package dev.pergola.query.algorithm.staged;
