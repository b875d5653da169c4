package dev.pergola.storage.graph;

import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.IdCursor;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.IndexDefinition.State;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.Table;
import dev.pergola.storage.model.TableCatalog;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.value.ValueVector;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;

/**
 * What a transaction on the tables commits beside its rows.
 *
 * @param newIndexes each index that it made, with all the rows that the index has to cover
 * @param drawn the identity counters that it drew from
 */
record TableChanges(Map<IndexDefinition, List<VertexRecord>> newIndexes, Map<Integer, AtomicLong> drawn) {
    static final TableChanges NONE = new TableChanges(Map.of(), Map.of());

    /** The ready indexes that one schema has gained since another, with their rows as the reader has them. */
    static Map<IndexDefinition, List<VertexRecord>> newIndexes(Schema before, Schema after, GraphReader reader) {
        Map<IndexDefinition, List<VertexRecord>> indexes = new LinkedHashMap<>();
        for (IndexDefinition index : after.allIndexes()) {
            if (index.id() >= before.nextIndexId() && index.state() == State.READY) {
                indexes.put(index, rowsFor(index, reader));
            }
        }
        return indexes;
    }

    @SuppressWarnings("ReferenceEquality") // A catalog is replaced by every change to the tables' definitions.
    static boolean redefines(Schema before, Schema after) {
        return before.catalog() != after.catalog();
    }

    /**
     * Whether definitions have changed under a proposal. One that only changes rows rests on the rules of their tables
     * alone; one that defines something rests on them all.
     */
    static boolean outdates(Schema now, Proposal proposal) {
        Schema read = proposal.schemaRead;
        if (redefines(read, proposal.schemaWritten)) {
            return redefines(read, now)
                    || read.nextIndexId() != now.nextIndexId()
                    || !inUse(read).equals(inUse(now));
        }
        return redefines(read, now)
                && proposal.changes.stream()
                        .mapToInt(change -> change.element().labels().getInt(0))
                        .distinct()
                        .anyMatch(label -> !rulesOf(label, read.catalog()).equals(rulesOf(label, now.catalog())));
    }

    /** The newest schema with a proposal's catalog, and without the indexes that it drops. New ones come later. */
    static Schema merge(Schema now, Proposal proposal) {
        Schema written = proposal.schemaWritten;
        Schema merged = now.withCatalog(written.catalog());
        for (IndexDefinition index : inUse(now)) {
            merged = merged.withIndex(written.indexWith(index.id()));
        }
        return merged;
    }

    static boolean dropsIndex(Schema before, Schema after) {
        return !inUse(after).containsAll(inUse(before));
    }

    private static List<IndexDefinition> inUse(Schema schema) {
        return schema.allIndexes().stream()
                .filter(index -> index.state() != State.DROPPING)
                .toList();
    }

    private static List<?> rulesOf(int label, TableCatalog catalog) {
        Table table = catalog.tableWith(label);
        return table == null ? List.of() : List.of(table, catalog.referencesTo(table));
    }

    private static List<VertexRecord> rowsFor(IndexDefinition index, GraphReader reader) {
        long count = reader.count(ElementKind.VERTEX, index.label());
        if (count > ChangeSet.MAX_ELEMENTS) {
            throw new CodedException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The index " + index.name() + " would cover more than the 250,000 rows that one transaction may"
                            + " change. Run CREATE INDEX on its own first; a constraint then uses that index.");
        }
        ValueVector ids = new ValueVector();
        IdCursor cursor = reader.scanVertices(index.label(), 1, reader.vertexIdLimit());
        while (ids.size() < count && cursor.appendNext(ids, (int) count)) {
            // Until it has them all.
        }
        List<VertexRecord> rows = new ArrayList<>(ids.size());
        for (int i = 0; i < ids.size(); i++) {
            rows.add(Objects.requireNonNull(reader.vertex(ids.bits()[i])));
        }
        return rows;
    }
}
