package dev.pergola.storage.bulk;

import dev.pergola.storage.bulk.InputElement.NewVertex;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.codec.RecordCodec;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.sort.ExternalSorter;
import dev.pergola.storage.sort.Scratch;
import dev.pergola.storage.value.Literals;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Numbers vertices, finds each edge's ends, and hands both to sorters. Serves one thread at a time.
 *
 * <p>A vertex is sorted as its ID, its place and its stored record. An edge is sorted as its source, label, target, place
 * and properties; the place is 0 unless an index on edges may have to name it. For a graph that has data, the two
 * numbers of its tile come first.
 */
final class Intake {
    /** Few enough that what is prefetched for them stays in the nearest caches. */
    private static final int PREFETCHED_ELEMENTS = 64;

    /** A tile has the edges between two stretches of so many bits of vertex IDs, which are a few dozen pages each. */
    private static final int TILE_BITS = 15;

    private static final String NOT_STORED = " Nor does the graph have it. To create it, add --create-vertices.";
    private static final String SEVERAL_STORED =
            "is the ID of more than one vertex in the graph. If they differ in their"
                    + " labels, name the labels at each end of the edges, as in --edges BOUGHT:Customer:Product=FILE.";

    /** A unique index that the input asks for. */
    private record IdIndex(int label, int property) {}

    final ExternalSorter vertices;
    final ExternalSorter edges;
    final Tally vertexTally = new Tally();
    final Tally edgeTally = new Tally();

    private final ImportSchema schema;
    private final Set<IdIndex> idIndexes = new HashSet<>();
    private final @Nullable Admission admission;
    private final Findings findings;
    private final ExternalIds externalIds;

    // By ordinal, which counts the input's vertices and the stored ones that its edges name.
    private final ScratchLongs vertexPlaces;
    private final ScratchLongs vertexIds;

    private long ordinals;
    private long newVertices;
    private final long firstVertexId;
    private final boolean keepsEdgePlaces;
    private final boolean tiled;
    private final IdBatch claims = new IdBatch(1);
    private final ByteWriter stored = new ByteWriter(64);
    private final ByteWriter sorted = new ByteWriter(64);

    /** Without an admission the graph is empty, and unique indexes are checked later. */
    Intake(
            GraphHeader before,
            ImportSchema schema,
            @Nullable Admission admission,
            Findings findings,
            Scratch scratch,
            long memoryBytes,
            Workers workers) {
        this.schema = schema;
        this.admission = admission;
        this.findings = findings;
        vertices = new ExternalSorter(scratch, memoryBytes / 16, workers::checkpoint);
        edges = new ExternalSorter(scratch, memoryBytes / 4, workers::checkpoint);
        externalIds = new ExternalIds(scratch, memoryBytes / 3 * (admission == null ? 2 : 1));
        vertexIds = new ScratchLongs(scratch, memoryBytes / 48);
        vertexPlaces = new ScratchLongs(scratch, memoryBytes / 48);
        firstVertexId = before.nextVertexId();
        tiled = before.vertices().total() > 0;
        keepsEdgePlaces = before.schema().indexes().stream().anyMatch(index -> index.kind() == ElementKind.EDGE);
    }

    void accept(List<NewVertex> batch) {
        batch.forEach(this::add);
    }

    /** Their kinds of value are not counted here. */
    void accept(EdgeBatch batch) {
        for (int edge = 0; edge < batch.size; edge++) {
            if (edge % PREFETCHED_ELEMENTS == 0) {
                externalIds.prefetch(batch.ends, 2 * edge, 2 * Math.min(edge + PREFETCHED_ELEMENTS, batch.size));
            }
            add(batch, edge);
        }
    }

    /** Gives up the memory that only further elements would need. */
    void end() {
        externalIds.close();
        vertexPlaces.close();
        vertexIds.close();
        if (admission != null) {
            admission.close();
        }
    }

    /** How many of the input's vertices the graph has already. */
    long storedVertices() {
        return vertexTally.total() - newVertices;
    }

    /** Returns the vertex's ordinal, or {@link ExternalIds#ABSENT} if it is rejected. */
    private long add(NewVertex given) {
        if (isRepeated(given) || !encode(given)) {
            return ExternalIds.ABSENT;
        }
        requireIdIndex(given);
        NewVertex vertex = given;
        long idIfNew = firstVertexId + newVertices;
        long id = idIfNew;
        if (admission != null) {
            Admission.Admitted admitted = admission.admit(given, idIfNew);
            if (admitted == null || !encode(admitted.vertex())) {
                return ExternalIds.ABSENT;
            }
            vertex = admitted.vertex();
            id = admitted.id();
        }
        newVertices += id == idIfNew ? 1 : 0;
        long ordinal = nextOrdinal(id, vertex.place());
        for (int claimed = 0; claimed < claims.size; claimed++) {
            externalIds.putIfAbsent(claims, claimed, ordinal);
        }
        vertexTally.addElement();
        vertexTally.addProperties(vertex.labels(), vertex.properties());
        for (int i = 0; i < vertex.labels().size(); i++) {
            vertexTally.addLabel(vertex.labels().getInt(i));
        }
        vertices.add(
                sorted.reset().putNumber(id).putNumber(vertex.place()).putBytes(stored.array(), 0, stored.length()));
        return ordinal;
    }

    /** Makes the vertex's ID in each of its spaces the claims. */
    private boolean isRepeated(NewVertex vertex) {
        claims.clear();
        for (IdSpace space : vertex.spaces()) {
            long first = externalIds.get(claims, claims.add(space.number(), vertex.id()));
            if (first != ExternalIds.ABSENT) {
                findings.reject(
                        vertex.place(),
                        "the ID " + Literals.show(vertex.id()) + " is also that of "
                                + findings.describe(vertexPlaces.get(first)) + ". " + space.whenRepeated());
                return true;
            }
        }
        return false;
    }

    private void requireIdIndex(NewVertex vertex) {
        if (vertex.idProperty() != NameTable.UNKNOWN
                && idIndexes.add(new IdIndex(vertex.labels().getInt(0), vertex.idProperty()))) {
            enforce(schema.addIdIndex(vertex.labels().getInt(0), vertex.idProperty()));
        }
    }

    /** For an index that the import has just added, if it did. */
    void enforce(@Nullable IndexDefinition added) {
        if (added != null && admission != null) {
            admission.enforce(added);
        }
    }

    private long nextOrdinal(long id, long place) {
        vertexPlaces.reserve(ordinals + 1);
        vertexPlaces.set(ordinals, place);
        if (admission != null) {
            vertexIds.reserve(ordinals + 1);
            vertexIds.set(ordinals, id);
        }
        return ordinals++;
    }

    private long vertexId(long ordinal) {
        return admission == null ? firstVertexId + ordinal : vertexIds.get(ordinal);
    }

    private void add(EdgeBatch batch, int edge) {
        long source = ordinalOfEnd(batch, 2 * edge);
        long target = ordinalOfEnd(batch, 2 * edge + 1);
        if (source != ExternalIds.ABSENT
                && target != ExternalIds.ABSENT
                && (admission == null || admission.admit(batch, edge))) {
            edgeTally.addElement();
            edgeTally.addLabel(batch.labels[edge]);
            sorted.reset();
            if (tiled) {
                sorted.putNumber(vertexId(source) >>> TILE_BITS).putNumber(vertexId(target) >>> TILE_BITS);
            }
            sorted.putNumber(vertexId(source))
                    .putNumber(batch.labels[edge])
                    .putNumber(vertexId(target))
                    .putNumber(keepsEdgePlaces ? batch.places[edge] : 0);
            edges.add(batch.appendProperties(edge, sorted));
        }
    }

    private long ordinalOfEnd(EdgeBatch batch, int end) {
        long ordinal = externalIds.get(batch.ends, end);
        return ordinal != ExternalIds.ABSENT ? ordinal : notInInput(batch, end);
    }

    /** The ordinal of an end point that is stored or implied. */
    private long notInInput(EdgeBatch batch, int end) {
        IdSpace space = batch.spaces[end];
        Object id = batch.ends.id(end);
        long place = batch.places[end / 2];
        long vertex = admission == null ? StoredIds.NOBODY : admission.findEnd(space, id);
        IdSpace.Implied implied = space.implied();
        if (vertex >= 0) {
            long ordinal = nextOrdinal(vertex, place);
            externalIds.putIfAbsent(batch.ends, end, ordinal);
            return ordinal;
        } else if (vertex == StoredIds.SEVERAL || implied == null) {
            String missing = space.stored() == null ? space.whenMissing() : space.whenMissing() + NOT_STORED;
            String problem = vertex == StoredIds.SEVERAL ? SEVERAL_STORED : missing;
            findings.reject(place, (end % 2 == 0 ? "source " : "target ") + Literals.show(id) + " " + problem);
            return ExternalIds.ABSENT;
        }
        PropertyMap properties = PropertyMap.EMPTY.with(implied.idProperty(), id);
        return add(new NewVertex(
                place, IntList.of(implied.label()), properties, id, List.of(space), implied.idProperty()));
    }

    private boolean encode(NewVertex vertex) {
        RecordCodec.startVertex(stored, CheckingSink.FIRST_VERSION, vertex.labels());
        return writeProperties(vertex, stored, 0, findings);
    }

    /** Appends the properties, or rejects the element if they and so many more bytes cannot be stored. */
    static boolean writeProperties(InputElement element, ByteWriter out, int headerBytes, Findings findings) {
        try {
            RecordCodec.writeProperties(out, element.properties());
            RecordCodec.checkSize((long) headerBytes + out.length());
            return true;
        } catch (CodedException e) {
            findings.reject(element.place(), String.valueOf(e.getMessage()));
            return false;
        }
    }
}
