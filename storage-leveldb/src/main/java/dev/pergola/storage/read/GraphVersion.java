package dev.pergola.storage.read;

import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.search.SearchChanges;
import dev.pergola.storage.span.Delta;
import dev.pergola.storage.span.SpanTable;

/**
 * A graph after some commit, or after a transaction's own changes. Immutable.
 *
 * @param unstoredEdges a transaction's changes to edges, by their record keys, since no page finds an edge by ID alone
 * @param searched what is still to be logged for the search indexes
 */
public record GraphVersion(GraphHeader header, SpanTable spans, Delta unstoredEdges, SearchChanges searched) {
    public GraphVersion(GraphHeader header, SpanTable spans) {
        this(header, spans, Delta.EMPTY, SearchChanges.NONE);
    }
}
