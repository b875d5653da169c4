/**
 * What the journeys have in common. A journey is generated data, queries with budgets and latency limits, a writer, and
 * an oracle that shares no code with the engine. Each has a package below this one.
 */
package dev.pergola.soak.journey;
