package dev.pergola.storage.value;

/** An edge whose properties have not been read, with all that is needed to find them in its source's page. */
public record EdgeRef(long id, int label, long source, long target) {}
