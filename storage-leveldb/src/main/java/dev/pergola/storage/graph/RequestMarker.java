package dev.pergola.storage.graph;

import dev.pergola.storage.value.Blob;

/**
 * What a graph remembers of a request that it committed.
 *
 * @param digest stands for the request's content
 * @param outcome a storable value, from which the first answer can be given again
 * @param sequence the request's commit
 */
public record RequestMarker(Blob digest, Object outcome, long sequence) {}
