package dev.pergola.soak.journey;

/** An edge between two people, or a row that stands for one, as it is first written. */
public record Link(long id, int source, int target, String label, int weight) {}
