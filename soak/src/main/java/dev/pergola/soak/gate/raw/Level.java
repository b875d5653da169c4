package dev.pergola.soak.gate.raw;

/** The memory of the timed process at one moment. The heap includes its garbage. */
public record Level(long atMillis, long heapBytes, long workingSetBytes) {}
