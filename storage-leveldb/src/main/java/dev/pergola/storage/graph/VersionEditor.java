package dev.pergola.storage.graph;

import dev.pergola.storage.codec.IndexKeys;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementCounts;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.read.GraphVersion;
import dev.pergola.storage.search.SearchChanges;
import dev.pergola.storage.span.Change;
import dev.pergola.storage.span.Delta;
import dev.pergola.storage.span.PageSource;
import dev.pergola.storage.span.Span;
import dev.pergola.storage.span.SpanEditor;
import dev.pergola.storage.value.ValueKind;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns changed elements into the next version of a graph: every key that follows from them, as deltas and, for the
 * writer, as a batch. After a failure it is thrown away, and the version that it started from is as it was.
 */
final class VersionEditor {
    private static final byte[] NO_VALUE = {};

    private final GraphHeader start;
    private final SpanEditor spans;
    private final long sequence;
    private final @Nullable KeyBatch batch;
    private final Consumer<Span> changedSpans;
    private final Tally vertices;
    private final Tally edges;
    private final List<byte[]> indexKeys = new ArrayList<>();
    private Schema schema;
    private Delta unstoredEdges;
    private SearchChanges searched;

    /** The counts of one kind of element, and the next ID. */
    private static final class Tally {
        private final ElementCounts start;
        private final int labels;
        private long @Nullable [] byLabel;
        private long total;
        private long nextId;

        Tally(ElementCounts start, int labels, long nextId) {
            this.start = start;
            this.labels = labels;
            this.total = start.total();
            this.nextId = nextId;
        }

        void add(int label, int amount) {
            if (byLabel == null) {
                byLabel = start.byLabel(labels);
            }
            byLabel[label] += amount;
        }

        ElementCounts counts() {
            return byLabel == null && total == start.total()
                    ? start
                    : new ElementCounts(total, byLabel != null ? byLabel : start.byLabel(labels));
        }
    }

    private VersionEditor(
            GraphVersion from, Schema schema, PageSource pages, @Nullable KeyBatch batch, Consumer<Span> changedSpans) {
        this.start = from.header();
        this.schema = schema;
        this.spans = new SpanEditor(from.spans(), pages);
        this.sequence = start.sequence() + (batch == null ? 0 : 1);
        this.batch = batch;
        this.changedSpans = changedSpans;
        this.unstoredEdges = from.unstoredEdges();
        this.searched = from.searched();
        this.vertices =
                new Tally(start.vertices(), schema.labels(ElementKind.VERTEX).size(), start.nextVertexId());
        this.edges = new Tally(start.edges(), schema.labels(ElementKind.EDGE).size(), start.nextEdgeId());
    }

    /** For a transaction's own view. */
    static VersionEditor overlay(GraphVersion from, Schema schema, PageSource pages) {
        return new VersionEditor(from, schema, pages, null, span -> {});
    }

    /** For the next commit, whose keys go into the batch. */
    static VersionEditor commit(
            GraphVersion from, Schema schema, PageSource pages, KeyBatch batch, Consumer<Span> changedSpans) {
        return new VersionEditor(from, schema, pages, batch, changedSpans);
    }

    /** Each element at most once. Uniqueness is judged after all of them, so two may swap their keys. */
    void apply(Collection<ElementChange> changes) {
        for (ElementChange change : changes) {
            applyRecord(change);
            applyLabels(change.before(), change.after(), -1);
            applyLabels(change.after(), change.before(), 1);
        }
        for (IndexDefinition index : schema.indexes()) {
            // No query reads an index that is filling, and only the writer knows whether its build goes on.
            if (index.state() == IndexDefinition.State.READY
                    || (index.state() == IndexDefinition.State.FILLING && batch != null)) {
                applyTo(index, changes);
            }
        }
        for (IndexDefinition index : schema.searchIndexes()) {
            if (index.state() != IndexDefinition.State.DROPPING) {
                logFor(index, changes);
            }
        }
    }

    /** Adds a ready index, with the entries of all the elements that it covers. No change may be applied after it. */
    void addIndex(IndexDefinition index, List<? extends ElementRecord> elements) {
        schema = schema.withIndex(index);
        for (ElementRecord element : elements) {
            schema.requireFit(index, element);
            byte[] key = index.search() == null ? IndexKeys.entry(index, element) : null;
            if (key != null) {
                claim(index.in(IndexDefinition.State.FILLING), key, element);
            }
        }
    }

    /** Adds an element's entry to an index, unless it is there. */
    private void claim(IndexDefinition index, byte[] key, ElementRecord element) {
        long owner = index.unique() ? spans.ownerOf(key) : SpanEditor.NOBODY;
        if (owner == SpanEditor.NOBODY) {
            change(key, element, IndexKeys.owner(element.id()));
            indexKeys.add(key);
        } else if (owner != element.id()) {
            throw UniqueKeys.violation(schema, index, element);
        }
    }

    /** The index keys that were added or removed. The list is the caller's. */
    List<byte[]> indexKeys() {
        return indexKeys;
    }

    GraphVersion finish() {
        GraphHeader header = new GraphHeader(
                start.geometry(), schema, sequence, vertices.nextId, edges.nextId, vertices.counts(), edges.counts());
        return new GraphVersion(header, spans.finish(batch), unstoredEdges, searched);
    }

    private void applyRecord(ElementChange change) {
        ElementRecord element = change.element();
        boolean deleted = change.after() == null;
        Tally tally = tally(element);
        tally.total += (deleted ? 0 : 1) - (change.before() == null ? 0 : 1);
        tally.nextId = Math.max(tally.nextId, element.id() + 1);
        noteKinds(element);
        byte[] key = Keys.record(element.kind(), element.id());
        if (!(element instanceof EdgeRecord edge)) {
            change(key, element, deleted ? null : change.encoded());
            return;
        }
        store(key, deleted ? null : change.encoded());
        if (batch == null) {
            unstoredEdges = unstoredEdges.with(new Change(key, edge, deleted, sequence));
        }
        // Properties lie in the outgoing pages alone.
        change(Keys.adjacency(Direction.OUT, edge), edge, deleted ? null : NO_VALUE);
        if (change.createsOrDeletes()) {
            change(Keys.adjacency(Direction.IN, edge), edge, deleted ? null : NO_VALUE);
        }
    }

    /** Counts, and adds or removes, the memberships that one state of an element has and the other lacks. */
    private void applyLabels(@Nullable ElementRecord having, @Nullable ElementRecord lacking, int amount) {
        if (having == null) {
            return;
        }
        IntList labels = having.labels();
        for (int i = 0; i < labels.size(); i++) {
            int label = labels.getInt(i);
            if (lacking == null || !lacking.hasLabel(label)) {
                tally(having).add(label, amount);
                store(Keys.label(having.kind(), label, having.id()), amount > 0 ? NO_VALUE : null);
            }
        }
    }

    private void applyTo(IndexDefinition index, Collection<ElementChange> changes) {
        List<Change> additions = new ArrayList<>();
        for (ElementChange change : changes) {
            ElementRecord element = change.element();
            byte[] removed = keyOf(index, change.before());
            byte[] added = keyOf(index, change.after());
            if (Arrays.equals(removed, added)) {
                continue;
            }
            // While an index is filling, the old key may be another element's, or not there yet.
            if (removed != null
                    && (index.state() == IndexDefinition.State.READY || spans.ownerOf(removed) == element.id())) {
                change(removed, element, null);
                indexKeys.add(removed);
            }
            if (added != null) {
                additions.add(new Change(added, element, false, sequence));
            }
        }
        additions.forEach(addition -> claim(index, addition.key(), addition.element()));
    }

    private void logFor(IndexDefinition index, Collection<ElementChange> changes) {
        LongList changed = new LongArrayList(0);
        for (ElementChange change : changes) {
            if (altersAny(index, change)) {
                if (change.after() != null) {
                    schema.requireFit(index, change.element());
                }
                changed.add(change.element().id());
            }
        }
        if (!changed.isEmpty() && index.state() == IndexDefinition.State.READY) {
            searched = searched.with(index, changed);
            indexKeys.add(IndexKeys.prefix(index));
        }
    }

    private static boolean altersAny(IndexDefinition index, ElementChange change) {
        PropertyMap before = covered(index, change.before());
        PropertyMap after = covered(index, change.after());
        for (int i = 0; i < index.properties().size(); i++) {
            int property = index.properties().getInt(i);
            if (!Objects.equals(before.get(property), after.get(property))) {
                return true;
            }
        }
        return false;
    }

    private static PropertyMap covered(IndexDefinition index, @Nullable ElementRecord element) {
        return element != null && index.isFor(element) ? element.properties() : PropertyMap.EMPTY;
    }

    private static byte @Nullable [] keyOf(IndexDefinition index, @Nullable ElementRecord element) {
        return element == null || element.kind() != index.kind() ? null : IndexKeys.entry(index, element);
    }

    private void noteKinds(ElementRecord element) {
        PropertyMap properties = element.properties();
        for (int i = 0; i < properties.size(); i++) {
            schema = schema.withKindsHeld(
                    element.kind(),
                    properties.idAt(i),
                    ValueKind.of(properties.valueAt(i)).bit());
        }
        schema = schema.withLabelProperties(
                element.kind(), schema.labelProperties(element.kind()).with(element.labels(), properties));
    }

    private void change(byte[] key, ElementRecord element, byte @Nullable [] value) {
        changedSpans.accept(spans.apply(new Change(key, element, value == null, sequence)));
        store(key, value);
    }

    private void store(byte[] key, byte @Nullable [] value) {
        if (batch != null && value != null) {
            batch.put(key, value);
        } else if (batch != null) {
            batch.delete(key);
        }
    }

    private Tally tally(ElementRecord element) {
        return element.kind() == ElementKind.VERTEX ? vertices : edges;
    }
}
