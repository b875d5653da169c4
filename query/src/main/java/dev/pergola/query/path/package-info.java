/** Following edges: one expansion that every pattern uses, and the walks and breadth-first searches built on it. */
package dev.pergola.query.path;
