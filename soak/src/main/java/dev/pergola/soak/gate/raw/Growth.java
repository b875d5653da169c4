package dev.pergola.soak.gate.raw;

import java.util.List;

/** The elements that a query examined for the same neighbourhoods, in one graph and in another ten times as large. */
public record Growth(String query, List<Long> smaller, List<Long> larger) {}
