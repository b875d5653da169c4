/** Cheapest paths through the typed API, against JGraphT, exhaustive search and public data. */
package dev.pergola.routes;
