package dev.pergola.storage.model;

import dev.pergola.storage.value.Edge;
import dev.pergola.storage.value.Vertex;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A graph's names, the kinds of value that each property has ever held, and its indexes. Immutable. A graph keeps one
 * instance until one of those changes, so identity serves as the schema's version.
 */
public final class Schema {
    private final NameTable vertexLabels;
    private final NameTable edgeLabels;
    private final NameTable properties;
    /** Two sets of kinds per property: on vertices, then on edges. */
    private final IntList kinds;

    /** For vertices, then for edges. */
    private final List<LabelProperties> labelProperties;

    private final List<IndexDefinition> indexes;
    private final List<IndexDefinition> rangeIndexes;
    private final List<IndexDefinition> searchIndexes;
    private final int nextIndexId;
    private final TableCatalog catalog;

    private Schema(
            NameTable vertexLabels,
            NameTable edgeLabels,
            NameTable properties,
            IntList kinds,
            List<LabelProperties> labelProperties,
            List<IndexDefinition> indexes,
            int nextIndexId,
            TableCatalog catalog) {
        this.catalog = catalog;
        this.vertexLabels = vertexLabels;
        this.edgeLabels = edgeLabels;
        this.properties = properties;
        this.kinds = kinds;
        this.labelProperties = labelProperties;
        this.indexes = indexes;
        this.rangeIndexes = select(indexes, false);
        this.searchIndexes = select(indexes, true);
        this.nextIndexId = nextIndexId;
    }

    /** A new instance each time, so that no two graphs share a version. */
    public static Schema empty() {
        return new Schema(
                NameTable.EMPTY,
                NameTable.EMPTY,
                NameTable.EMPTY,
                IntList.of(),
                List.of(LabelProperties.NONE, LabelProperties.NONE),
                List.of(),
                0,
                TableCatalog.NONE);
    }

    public NameTable labels(ElementKind kind) {
        return kind == ElementKind.VERTEX ? vertexLabels : edgeLabels;
    }

    /** Vertices and edges share property names. */
    public NameTable properties() {
        return properties;
    }

    /** The union of {@code ValueKind.bit()} over all that the property has held on such elements; 0 if nothing. */
    public int kindsHeld(ElementKind kind, int property) {
        int position = kindsPosition(kind, property);
        return position >= 0 && position < kinds.size() ? kinds.getInt(position) : 0;
    }

    /** The properties that each label has ever been seen with. */
    public LabelProperties labelProperties(ElementKind kind) {
        return labelProperties.get(kind == ElementKind.VERTEX ? 0 : 1);
    }

    /** The indexes of sorted keys, in every state, by ID. */
    public List<IndexDefinition> indexes() {
        return rangeIndexes;
    }

    /** The full-text and vector indexes, in every state, by ID. */
    public List<IndexDefinition> searchIndexes() {
        return searchIndexes;
    }

    /** The indexes of both sorts. */
    public List<IndexDefinition> allIndexes() {
        return indexes;
    }

    /** Throws {@code type_error} if the index is one of vectors, and the element has something else in their place. */
    public void requireFit(IndexDefinition index, ElementRecord element) {
        if (index.search() instanceof SearchOptions.Vectors vectors && index.isFor(element)) {
            int property = index.properties().getInt(0);
            Object value = element.properties().get(property);
            if (value != null) {
                vectors.floatsOf(
                        value,
                        () -> "For the vector index " + index.name() + ", " + labelOf(index) + "."
                                + nameOf(index, property));
            }
        }
    }

    /** The index of this name, in any letter case, that is not being dropped. */
    public @Nullable IndexDefinition index(String name) {
        for (IndexDefinition index : indexes) {
            if (index.state() != IndexDefinition.State.DROPPING && index.name().equalsIgnoreCase(name)) {
                return index;
            }
        }
        return null;
    }

    /** The index with this ID, which must be there. */
    public IndexDefinition indexWith(int id) {
        return indexes.stream().filter(index -> index.id() == id).findAny().orElseThrow();
    }

    /** The range indexes of a table that are not being dropped. */
    public List<IndexDefinition> indexesOf(Table table) {
        return select(allIndexesOf(table), false);
    }

    /** The same with its search indexes. */
    public List<IndexDefinition> allIndexesOf(Table table) {
        return indexes.stream()
                .filter(index -> index.label() == table.label() && index.state() != IndexDefinition.State.DROPPING)
                .toList();
    }

    /** What the tables' keyspace defines. In a graph it is {@link TableCatalog#NONE}. */
    public TableCatalog catalog() {
        return catalog;
    }

    /** Whether this is the tables' keyspace, and something has been defined in it. */
    @SuppressWarnings("ReferenceEquality") // A catalog that has been emptied is another instance.
    public boolean hasCatalog() {
        return catalog != TableCatalog.NONE;
    }

    public Schema withCatalog(TableCatalog changed) {
        return new Schema(vertexLabels, edgeLabels, properties, kinds, labelProperties, indexes, nextIndexId, changed);
    }

    /** What users call the label of an index: in the tables, its table. */
    public String labelOf(IndexDefinition index) {
        Table table = catalog.tableWith(index.label());
        return table == null ? labels(index.kind()).name(index.label()) : table.name();
    }

    /** What users call one of an index's properties: in the tables, its column. */
    public String nameOf(IndexDefinition index, int property) {
        Table table = catalog.tableWith(index.label());
        return table == null
                ? properties.name(property)
                : table.columnWith(property).name();
    }

    /** What users call all of an index's properties. */
    public List<String> namesOf(IndexDefinition index) {
        return index.properties()
                .intStream()
                .mapToObj(property -> nameOf(index, property))
                .toList();
    }

    public List<String> vertexLabelNames(IntList labels) {
        String[] names = new String[labels.size()];
        Arrays.setAll(names, i -> vertexLabels.name(labels.getInt(i)));
        return List.of(names);
    }

    /** The vertex as a result shows it. */
    public Vertex named(VertexRecord vertex) {
        return new Vertex(
                vertex.id(),
                vertexLabelNames(vertex.labels()),
                new NamedProperties(properties, vertex.properties()),
                vertex.version());
    }

    public Edge named(EdgeRecord edge) {
        return new Edge(
                edge.id(),
                edgeLabels.name(edge.label()),
                edge.source(),
                edge.target(),
                new NamedProperties(properties, edge.properties()),
                edge.version());
    }

    public int nextIndexId() {
        return nextIndexId;
    }

    public Schema withLabels(ElementKind kind, List<String> names) {
        return kind == ElementKind.VERTEX
                ? withNames(vertexLabels.with(names), edgeLabels, properties)
                : withNames(vertexLabels, edgeLabels.with(names), properties);
    }

    /** Adds the one label that stands for these, on edges which have them all. See {@link NameTable#withJoint}. */
    public Schema withJointEdgeLabel(List<String> labels) {
        return withNames(vertexLabels, edgeLabels.withJoint(labels), properties);
    }

    public Schema withProperties(List<String> names) {
        return withNames(vertexLabels, edgeLabels, properties.with(names));
    }

    /** This schema with the names of another, which must have grown from the same names. */
    public Schema withNamesOf(Schema other) {
        return withNames(other.vertexLabels, other.edgeLabels, other.properties);
    }

    /** Whether no name was added between this schema and another of the same graph. */
    @SuppressWarnings("ReferenceEquality") // A table is replaced whenever it grows.
    public boolean hasNamesOf(Schema other) {
        return vertexLabels == other.vertexLabels && edgeLabels == other.edgeLabels && properties == other.properties;
    }

    public Schema withKindsHeld(ElementKind kind, int property, int bits) {
        int held = kindsHeld(kind, property);
        if ((held | bits) == held) {
            return this;
        }
        int position = kindsPosition(kind, property);
        IntArrayList wider = new IntArrayList(kinds);
        wider.size(Math.max(kinds.size(), position + 1));
        wider.set(position, held | bits);
        return new Schema(vertexLabels, edgeLabels, properties, wider, labelProperties, indexes, nextIndexId, catalog);
    }

    /** Adds sets of kinds for the properties from 0 on. */
    public Schema withKindsHeld(ElementKind kind, int[] bits) {
        IntArrayList wider = new IntArrayList(kinds);
        wider.size(Math.max(kinds.size(), 2 * bits.length));
        for (int property = 0; property < bits.length; property++) {
            wider.set(kindsPosition(kind, property), kindsHeld(kind, property) | bits[property]);
        }
        return new Schema(vertexLabels, edgeLabels, properties, wider, labelProperties, indexes, nextIndexId, catalog);
    }

    /** Adds to the properties that labels have been seen with. */
    public Schema withLabelProperties(ElementKind kind, LabelProperties seen) {
        if (labelProperties(kind).includes(seen)) {
            return this;
        }
        List<LabelProperties> wider = new ArrayList<>(labelProperties);
        wider.set(kind == ElementKind.VERTEX ? 0 : 1, labelProperties(kind).with(seen));
        return new Schema(vertexLabels, edgeLabels, properties, kinds, wider, indexes, nextIndexId, catalog);
    }

    /** Adds the index, or replaces the one with its ID. */
    public Schema withIndex(IndexDefinition index) {
        List<IndexDefinition> all = new ArrayList<>(withoutIndex(index.id()).indexes);
        all.add(index);
        all.sort(Comparator.comparingInt(IndexDefinition::id));
        return withIndexes(List.copyOf(all), index.id() + 1);
    }

    /** Removes the index with this ID, if there is one, and retires the ID. */
    public Schema withoutIndex(int id) {
        return withIndexes(indexes.stream().filter(index -> index.id() != id).toList(), id + 1);
    }

    private Schema withIndexes(List<IndexDefinition> all, int leastNextId) {
        return new Schema(
                vertexLabels,
                edgeLabels,
                properties,
                kinds,
                labelProperties,
                all,
                Math.max(nextIndexId, leastNextId),
                catalog);
    }

    private Schema withNames(NameTable newVertexLabels, NameTable newEdgeLabels, NameTable newProperties) {
        Schema changed = new Schema(
                newVertexLabels, newEdgeLabels, newProperties, kinds, labelProperties, indexes, nextIndexId, catalog);
        return hasNamesOf(changed) ? this : changed;
    }

    private static List<IndexDefinition> select(List<IndexDefinition> indexes, boolean forSearch) {
        List<IndexDefinition> selected = new ArrayList<>();
        for (IndexDefinition index : indexes) {
            if ((index.search() != null) == forSearch) {
                selected.add(index);
            }
        }
        return List.copyOf(selected);
    }

    private static int kindsPosition(ElementKind kind, int property) {
        return 2 * property + (kind == ElementKind.VERTEX ? 0 : 1);
    }
}
