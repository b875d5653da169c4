package dev.pergola.storage.bulk;

import static java.util.Objects.requireNonNull;

import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.bulk.InputElement.NewVertex;
import dev.pergola.storage.codec.IndexKeys;
import dev.pergola.storage.codec.RecordCodec;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.graph.UniqueKeys;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.sort.Scratch;
import dev.pergola.storage.value.Literals;
import dev.pergola.storage.value.ValueKind;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks each element of an import against the graph's vertices and indexes, and against the elements before it, and
 * rejects it if it could not be stored. Serves one thread at a time.
 */
final class Admission implements AutoCloseable {
    /** A vertex as it is to be written, and its ID in the graph. */
    record Admitted(NewVertex vertex, long id) {}

    private static final int KEYS = 0;
    private static final int UPDATED_VERTICES = 1;

    private final @Nullable GraphReader graph;
    private final @Nullable StoredIds storedIds;
    private final ImportSchema schema;
    private final Schema start;
    private final Findings findings;
    private final ExternalIds scanned;

    /** The unique keys and the stored vertices that elements have claimed, each with its position in the places. */
    private final ExternalIds claims;

    private final ScratchLongs places;
    private long claimants;
    private final Map<ElementKind, Int2ObjectMap<List<IndexDefinition>>> indexes = new EnumMap<>(ElementKind.class);
    private final Int2ObjectMap<List<StoredIds.Lookup>> endLookups = new Int2ObjectOpenHashMap<>();
    private final Set<StoredIds.Lookup> reported = new HashSet<>();

    Admission(
            @Nullable Snapshot snapshot,
            ImportSchema schema,
            Findings findings,
            Scratch scratch,
            long memoryBytes,
            Workers workers) {
        this.graph = snapshot == null ? null : snapshot.reader();
        this.schema = schema;
        this.findings = findings;
        scanned = new ExternalIds(scratch, memoryBytes / 4);
        claims = new ExternalIds(scratch, memoryBytes / 2);
        places = new ScratchLongs(scratch, memoryBytes / 8);
        storedIds = graph == null ? null : new StoredIds(graph, scanned, workers::checkpoint);
        start = schema.schema();
        start.indexes().forEach(this::enforce);
    }

    void enforce(IndexDefinition index) {
        indexesOn(index.kind(), index.label(), true).add(index);
    }

    /** The stored vertex that an end point means, {@link StoredIds#NOBODY} or {@link StoredIds#SEVERAL}. */
    long findEnd(IdSpace space, Object id) {
        IdSpace.Stored among = space.stored();
        if (storedIds == null || among == null) {
            return StoredIds.NOBODY;
        }
        long found = StoredIds.NOBODY;
        for (StoredIds.Lookup lookup : endLookups.computeIfAbsent(space.number(), unused -> storedIds.of(among))) {
            long vertex = lookup.find(id);
            if (vertex != StoredIds.NOBODY) {
                found = found == StoredIds.NOBODY || found == vertex ? vertex : StoredIds.SEVERAL;
            }
        }
        return found;
    }

    /** Null if the vertex is rejected. It gets the given ID unless it is stored already. */
    @Nullable
    Admitted admit(NewVertex given, long idIfNew) {
        NewVertex vertex = given;
        Object id = given.idProperty() == NameTable.UNKNOWN
                ? null
                : given.properties().get(given.idProperty());
        VertexRecord stored = null;
        if (graph != null && storedIds != null && id != null) {
            StoredIds.Lookup lookup = storedIds.of(given.labels().getInt(0), given.idProperty());
            long found = lookup.find(id);
            stored = found < 0 ? null : graph.vertex(found);
            Object kept = stored == null ? null : stored.properties().get(given.idProperty());
            vertex = given.withId(kept != null ? kept : inStoredType(id, lookup, given.place()));
            reportRepeated(lookup, given);
        }
        VertexRecord record = stored == null
                ? new VertexRecord(idIfNew, CheckingSink.FIRST_VERSION, vertex.labels(), vertex.properties())
                : stored.with(vertex.labels(), vertex.properties());
        return claim(record, stored != null, vertex.place()) ? new Admitted(vertex, record.id()) : null;
    }

    boolean admit(EdgeBatch batch, int edge) {
        int label = batch.labels[edge];
        return indexesOn(ElementKind.EDGE, label, false).isEmpty()
                || claim(
                        new EdgeRecord(0, CheckingSink.FIRST_VERSION, label, 0, 0, batch.properties(edge)),
                        false,
                        batch.places[edge]);
    }

    @Override
    public void close() {
        scanned.close();
        claims.close();
        places.close();
    }

    private List<IndexDefinition> indexesOn(ElementKind kind, int label, boolean toAdd) {
        Int2ObjectMap<List<IndexDefinition>> byLabel =
                indexes.computeIfAbsent(kind, unused -> new Int2ObjectOpenHashMap<>());
        return toAdd
                ? byLabel.computeIfAbsent(label, unused -> new ArrayList<>())
                : byLabel.getOrDefault(label, List.of());
    }

    private Object inStoredType(Object id, StoredIds.Lookup lookup, long place) {
        if (lookup.kind == ValueKind.NULL
                || lookup.kind.rank() == ValueKind.of(id).rank()) {
            return id;
        }
        Object other = StoredIds.otherForm(id);
        if (other != null && ValueKind.of(other).rank() == lookup.kind.rank()) {
            return other;
        } else if (lookup.repeated == null && reported.add(lookup)) {
            findings.warn(
                    place,
                    "the stored IDs have the type " + lookup.kind.text() + ". " + Literals.show(id)
                            + " does not fit that, so it and any like it keep their own.");
        }
        return id;
    }

    private void reportRepeated(StoredIds.Lookup lookup, NewVertex vertex) {
        if (lookup.repeated != null && reported.add(lookup)) {
            Schema names = schema.schema();
            findings.error(
                    vertex.place(),
                    "the graph has more than one "
                            + names.labels(ElementKind.VERTEX)
                                    .name(vertex.labels().getInt(0)) + " with "
                            + names.properties().name(vertex.idProperty()) + " = " + Literals.show(lookup.repeated)
                            + ", so that property cannot be an ID. Change or delete all but one.");
        }
    }

    /** Claims all of the element's unique keys, or rejects it and claims none. */
    private boolean claim(ElementRecord element, boolean stored, long place) {
        List<String> keys = new ArrayList<>();
        String objection;
        try {
            for (IndexDefinition index : start.searchIndexes()) {
                start.requireFit(index, element);
            }
            objection = stored ? objectionToUpdate(element) : null;
            for (int i = 0; objection == null && i < element.labels().size(); i++) {
                objection = objection(element, element.labels().getInt(i), keys);
            }
        } catch (CodedException unfit) {
            if (unfit.code() != ErrorCode.LIMIT_EXCEEDED && unfit.code() != ErrorCode.TYPE_ERROR) {
                throw unfit;
            }
            objection = String.valueOf(unfit.getMessage());
        }
        if (objection != null) {
            findings.reject(place, objection);
            return false;
        }
        keys.forEach(key -> claims.putIfAbsent(KEYS, key, claimants));
        if (stored) {
            claims.putIfAbsent(UPDATED_VERTICES, element.id(), claimants);
        }
        places.reserve(claimants + 1);
        places.set(claimants++, place);
        return true;
    }

    private @Nullable String objectionToUpdate(ElementRecord vertex) {
        RecordCodec.encode(vertex);
        long first = claims.get(UPDATED_VERTICES, vertex.id());
        return first == ExternalIds.ABSENT
                ? null
                : "this is the same stored vertex as at " + findings.describe(places.get(first))
                        + ". Remove one of the rows.";
    }

    private @Nullable String objection(ElementRecord element, int label, List<String> keys) {
        for (IndexDefinition index : indexesOn(element.kind(), label, false)) {
            byte[] entry = IndexKeys.entry(index, element);
            if (entry != null && UniqueKeys.constrains(index, element)) {
                String key = new String(entry, StandardCharsets.ISO_8859_1);
                long first = claims.get(KEYS, key);
                if (first != ExternalIds.ABSENT) {
                    return IndexEntries.duplicate(schema.schema(), index, findings.describe(places.get(first)));
                } else if (isTaken(index, element)) {
                    return UniqueKeys.taken(schema.schema(), index, element)
                            + " Change this row, or first that element.";
                }
                keys.add(key);
            }
        }
        return null;
    }

    private boolean isTaken(IndexDefinition index, ElementRecord element) {
        if (graph == null || storedIds == null) {
            return false;
        } else if (!schema.isAdded(index)) {
            return UniqueKeys.isTaken(graph, index, element);
        } else if (index.kind() == ElementKind.EDGE || index.properties().size() > 1) {
            return false;
        }
        int property = index.properties().getInt(0);
        long owner = storedIds
                .of(index.label(), property)
                .find(requireNonNull(element.properties().get(property)));
        return owner >= 0 && owner != element.id();
    }
}
