package dev.pergola.soak.gate.raw;

import java.util.List;

/** A command that a run started. Its output lies beside it, in {@link RawFiles#logOf}. */
public record Drill(Part part, List<String> command, int exitStatus, long millis) {}
