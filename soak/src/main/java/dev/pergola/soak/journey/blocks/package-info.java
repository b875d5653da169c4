/**
 * What the topology, evidence and code journeys share. Their graphs are made of {@linkplain Blocks blocks}, and each
 * vertex and edge is a function of its ID, so that a writer can name any of them without holding the graph.
 */
package dev.pergola.soak.journey.blocks;
