package dev.pergola.storage.bulk;

import dev.pergola.storage.bulk.InputElement.NewEdge;
import dev.pergola.storage.bulk.InputElement.NewVertex;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.codec.RecordCodec;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.value.Literals;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Numbers vertices, finds each edge's ends, and hands both to sorters. Serves one thread at a time.
 *
 * <p>A vertex is sorted as its ID, its place and its stored record. An edge is sorted as its source, label, target, place
 * and properties; the place is 0 unless an index on edges may have to name it.
 */
final class Intake {
    /** The most that a stored edge takes beside its properties. */
    private static final int EDGE_HEADER_BYTES = 24;

    /** Few enough that what is prefetched for them stays in the nearest caches. */
    private static final int PREFETCHED_ELEMENTS = 64;

    /** A unique index that the input asks for. */
    record IdIndex(int label, int property) {}

    final ExternalSorter vertices;
    final ExternalSorter edges;
    final Tally vertexTally = new Tally();
    final Tally edgeTally = new Tally();
    final Set<IdIndex> idIndexes = new LinkedHashSet<>();

    private final Findings findings;
    private final ExternalIds externalIds;
    private final ScratchLongs vertexPlaces;
    private final long firstVertexId;
    private final boolean keepsEdgePlaces;
    private final ByteWriter stored = new ByteWriter(64);
    private final ByteWriter sorted = new ByteWriter(64);

    Intake(GraphHeader before, Findings findings, Scratch scratch, long memoryBytes, Workers workers) {
        this.findings = findings;
        vertices = new ExternalSorter(scratch, memoryBytes / 16, workers::checkpoint);
        edges = new ExternalSorter(scratch, memoryBytes / 4, workers::checkpoint);
        externalIds = new ExternalIds(scratch, memoryBytes / 3 * 2);
        vertexPlaces = new ScratchLongs(scratch, memoryBytes / 48);
        firstVertexId = before.nextVertexId();
        keepsEdgePlaces = before.schema().indexes().stream().anyMatch(index -> index.kind() == ElementKind.EDGE);
    }

    void accept(List<InputElement> elements) {
        for (int from = 0; from < elements.size(); from += PREFETCHED_ELEMENTS) {
            addAll(elements.subList(from, Math.min(from + PREFETCHED_ELEMENTS, elements.size())));
        }
    }

    private void addAll(List<InputElement> elements) {
        IdBatch ids = externalIds.batch;
        ids.clear();
        for (InputElement element : elements) {
            if (element instanceof NewEdge edge) {
                ids.add(edge.sourceSpace().number(), edge.source());
                ids.add(edge.targetSpace().number(), edge.target());
            }
        }
        externalIds.prefetch();
        int nextId = 0;
        for (InputElement element : elements) {
            if (element instanceof NewEdge edge) {
                add(edge, nextId, nextId + 1);
                nextId += 2;
            } else {
                add((NewVertex) element);
            }
        }
    }

    /** Gives up the memory that only further elements would need. */
    void end() {
        externalIds.close();
        vertexPlaces.close();
    }

    private long add(NewVertex vertex) {
        long ordinal = vertexTally.total();
        vertexPlaces.reserve(ordinal + 1);
        vertexPlaces.set(ordinal, vertex.place());
        claimId(vertex, ordinal);
        if (vertex.idProperty() != NameTable.UNKNOWN) {
            idIndexes.add(new IdIndex(vertex.labels().getInt(0), vertex.idProperty()));
        }
        vertexTally.addElement(vertex.properties());
        for (int i = 0; i < vertex.labels().size(); i++) {
            vertexTally.addLabel(vertex.labels().getInt(i));
        }
        RecordCodec.startVertex(stored, BulkLoader.FIRST_VERSION, vertex.labels());
        if (writeProperties(vertex, 0)) {
            vertices.add(sorted.reset()
                    .putNumber(firstVertexId + ordinal)
                    .putNumber(vertex.place())
                    .putBytes(stored.array(), 0, stored.length()));
        }
        return ordinal;
    }

    private void claimId(NewVertex vertex, long ordinal) {
        boolean reported = false;
        for (IdSpace space : vertex.spaces()) {
            long first = externalIds.putIfAbsent(externalIds.batch.add(space.number(), vertex.id()), ordinal);
            if (first != ExternalIds.ABSENT && !reported) {
                reported = true;
                findings.error(
                        vertex.place(),
                        "the ID " + Literals.show(vertex.id()) + " is also that of "
                                + findings.describe(vertexPlaces.get(first)) + ". " + space.whenRepeated());
            }
        }
    }

    private void add(NewEdge edge, int sourceId, int targetId) {
        long source = externalIds.get(sourceId);
        if (source == ExternalIds.ABSENT) {
            source = missing(edge, "source", edge.sourceSpace(), edge.source());
        }
        long target = externalIds.get(targetId);
        if (target == ExternalIds.ABSENT) {
            target = missing(edge, "target", edge.targetSpace(), edge.target());
        }
        stored.reset();
        if (source != ExternalIds.ABSENT && target != ExternalIds.ABSENT && writeProperties(edge, EDGE_HEADER_BYTES)) {
            edgeTally.addElement(edge.properties());
            edgeTally.addLabel(edge.label());
            edges.add(sorted.reset()
                    .putNumber(firstVertexId + source)
                    .putNumber(edge.label())
                    .putNumber(firstVertexId + target)
                    .putNumber(keepsEdgePlaces ? edge.place() : 0)
                    .putBytes(stored.array(), 0, stored.length()));
        }
    }

    private long missing(NewEdge edge, String end, IdSpace space, Object id) {
        IdSpace.Implied implied = space.implied();
        if (implied == null) {
            findings.error(edge.place(), end + " " + Literals.show(id) + " " + space.whenMissing());
            return ExternalIds.ABSENT;
        }
        PropertyMap properties = PropertyMap.EMPTY.with(implied.idProperty(), id);
        return add(new NewVertex(
                edge.place(), IntList.of(implied.label()), properties, id, List.of(space), implied.idProperty()));
    }

    /** Whether the element can be stored. */
    private boolean writeProperties(InputElement element, int headerBytes) {
        try {
            RecordCodec.writeProperties(stored, element.properties());
            RecordCodec.checkSize((long) headerBytes + stored.length());
            return true;
        } catch (CodedException e) {
            findings.error(element.place(), String.valueOf(e.getMessage()));
            return false;
        }
    }
}
