/** Cheapest paths over one kind of edge: Dijkstra's search, A* and the search from both ends, and exact costs. */
package dev.pergola.query.path.weighted;
