package dev.pergola.storage.bulk;

import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.IdCursor;
import dev.pergola.storage.graph.UniqueKeys;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.value.ValueKind;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds stored vertices by an ID property: through a unique index if there is one, and else in a table that one scan of
 * the label fills. As in the input, 7 and {@code "7"} are one ID.
 */
final class StoredIds {
    static final long NOBODY = UniqueKeys.NOBODY;
    static final long SEVERAL = -2;

    private static final String USUAL_PROPERTY = "id";
    private static final int SCANNED_AT_ONCE = 1024;

    private record Key(int label, int property) {}

    private final GraphReader graph;
    private final ExternalIds scanned;
    private final Runnable checkpoint;
    private final Map<Key, Lookup> lookups = new HashMap<>();

    StoredIds(GraphReader graph, ExternalIds scanned, Runnable checkpoint) {
        this.graph = graph;
        this.scanned = scanned;
        this.checkpoint = checkpoint;
    }

    /** The label may be {@link GraphReader#ANY_LABEL}, and either may be one that the graph lacks. */
    Lookup of(int label, int property) {
        return lookups.computeIfAbsent(new Key(label, property), key -> new Lookup(key, 2 * lookups.size()));
    }

    /** Where the end points of a space are looked up. */
    List<Lookup> of(IdSpace.Stored space) {
        NameTable names = graph.schema().labels(ElementKind.VERTEX);
        IntStream labels = space.labels().isEmpty()
                ? IntStream.of(GraphReader.ANY_LABEL)
                : space.labels().stream().mapToInt(label -> names.find(label, false));
        return labels.filter(label -> label != NameTable.UNKNOWN)
                .distinct()
                .mapToObj(label -> byBestProperty(label, space.idProperty()))
                .toList();
    }

    /** The property that the input stores IDs in, else {@code id}, else that of a unique index: the first with values. */
    private Lookup byBestProperty(int label, @Nullable String given) {
        NameTable names = graph.schema().properties();
        IntStream named =
                Stream.of(given, USUAL_PROPERTY).filter(Objects::nonNull).mapToInt(name -> names.find(name, false));
        IntStream indexed =
                idIndexes(label).mapToInt(index -> index.properties().getInt(0));
        for (int property : IntStream.concat(named, indexed).toArray()) {
            if (of(label, property).kind != ValueKind.NULL) {
                return of(label, property);
            }
        }
        return of(label, NameTable.UNKNOWN);
    }

    private Stream<IndexDefinition> idIndexes(int label) {
        return graph.schema().indexes().stream()
                .filter(index -> index.unique()
                        && index.kind() == ElementKind.VERTEX
                        && index.state() == IndexDefinition.State.READY
                        && index.properties().size() == 1
                        && (index.label() == label || label == GraphReader.ANY_LABEL));
    }

    /** The integer that is printed as this text, the text of this integer, or else null. */
    static @Nullable Object otherForm(Object id) {
        return id instanceof Long ? id.toString() : id instanceof String text ? IdBatch.integerOf(text) : null;
    }

    /** The vertices of one label by one property. */
    final class Lookup {
        /** That of the first stored ID, or {@code NULL} if there is none. */
        ValueKind kind = ValueKind.NULL;

        /** An ID that several vertices have, if one is known. */
        @Nullable
        Object repeated;

        private final @Nullable IndexDefinition index;

        /** In the table of scanned IDs. The next space holds those that are repeated. */
        private final int space;

        private Lookup(Key key, int space) {
            this.space = space;
            this.index = idIndexes(key.label())
                    .filter(candidate -> candidate.properties().getInt(0) == key.property()
                            && (candidate.label() == key.label() || graph.everyVertexHas(candidate.label())))
                    .findFirst()
                    .orElse(null);
            if (index != null) {
                kind = ValueKind.of(idOf(UniqueKeys.owner(graph, index, List.of()), key.property()));
            } else if (graph.schema().kindsHeld(ElementKind.VERTEX, key.property()) != 0) {
                scan(key);
            }
        }

        /** A vertex, {@link #NOBODY} or {@link #SEVERAL}. */
        long find(Object id) {
            if (kind == ValueKind.NULL) {
                return NOBODY;
            } else if (index == null) {
                Object plain = plain(id);
                return repeated != null && scanned.get(space + 1, plain) != ExternalIds.ABSENT
                        ? SEVERAL
                        : scanned.get(space, plain);
            }
            long exact = UniqueKeys.owner(graph, index, List.of(id));
            Object other = exact == NOBODY ? otherForm(id) : null;
            return other == null ? exact : UniqueKeys.owner(graph, index, List.of(other));
        }

        private @Nullable Object idOf(long vertex, int property) {
            return vertex == NOBODY ? null : graph.vertexProperty(vertex, property);
        }

        private void scan(Key key) {
            IdCursor cursor = graph.scanVertices(key.label(), 1, graph.vertexIdLimit());
            ValueVector vertices = new ValueVector();
            for (boolean more = true; more; vertices.clear()) {
                checkpoint.run();
                more = cursor.appendNext(vertices, SCANNED_AT_ONCE);
                for (int i = 0; i < vertices.size(); i++) {
                    Object id = idOf(vertices.bits()[i], key.property());
                    if (id != null) {
                        note(id, vertices.bits()[i]);
                    }
                }
            }
        }

        private void note(Object id, long vertex) {
            kind = kind == ValueKind.NULL ? ValueKind.of(id) : kind;
            if (scanned.putIfAbsent(space, plain(id), vertex) != ExternalIds.ABSENT) {
                scanned.putIfAbsent(space + 1, plain(id), vertex);
                repeated = id;
            }
        }

        private static Object plain(Object id) {
            if (id instanceof Double real && Values.compareExactly(real.longValue(), real) == 0) {
                return real.longValue();
            }
            return id instanceof Long ? id : id.toString();
        }
    }
}
