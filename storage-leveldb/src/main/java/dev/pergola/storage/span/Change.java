package dev.pergola.storage.span;

import dev.pergola.storage.model.ElementRecord;

/**
 * What became of one paged key.
 *
 * @param element the element that the key belongs to, as it now is or, if the key was removed, as it last was
 * @param sequence the commit that made the change
 */
@SuppressWarnings("ArrayRecordComponent")
public record Change(byte[] key, ElementRecord element, boolean removed, long sequence) {
    /** The element that has the key now, or 0. */
    long owner() {
        return removed ? SpanEditor.NOBODY : element.id();
    }

    /** Roughly the bytes of heap that it holds in a delta. */
    long weight() {
        return 128 + key.length + element.properties().weight();
    }
}
