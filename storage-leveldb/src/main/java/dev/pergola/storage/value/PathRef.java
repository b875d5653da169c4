package dev.pergola.storage.value;

import java.util.List;

/** A path whose elements have not been read. Each edge is followed from where the last one led, in either direction. */
public record PathRef(long start, List<EdgeRef> edges) {}
