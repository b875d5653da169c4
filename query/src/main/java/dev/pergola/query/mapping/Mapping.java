package dev.pergola.query.mapping;

import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.model.ColumnType;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.GraphStatistics;
import dev.pergola.storage.model.LabelProperties;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.Schema;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A property graph's definition, resolved against one version of the tables' schema. Thread-safe. */
public final class Mapping {
    private static final Elements[] NO_TABLES = {};

    private record Sample(GraphStatistics ofTables, GraphStatistics ofGraph) {}

    private final String name;
    private final Schema schema;
    private final MappedIndexes indexes;
    private final Elements[] vertexTables;
    private final Elements[][] byVertexLabel;
    private final Link[] outgoing;
    private final Link[] incoming;
    private final int vertexStride;
    private volatile @Nullable Sample sample;

    public Mapping(String name, List<ElementTable> vertices, List<EdgeTable> edges, Schema tables) {
        this.name = name;
        Schema names = namesOf(vertices, edges.stream().map(EdgeTable::rows).toList());
        Int2IntOpenHashMap uses = new Int2IntOpenHashMap();
        int[] offsets = vertices.stream()
                .mapToInt(table -> uses.addTo(table.table().label(), 1))
                .toArray();
        this.vertexStride = Arrays.stream(offsets).max().orElse(0) + 1;
        this.vertexTables = new Elements[vertices.size()];
        Arrays.setAll(vertexTables, i -> {
            IntList labels = idsOf(vertices.get(i).labelNames(), names.labels(ElementKind.VERTEX));
            return new Elements(vertices.get(i), labels, names.properties(), vertexStride, offsets[i]);
        });
        this.byVertexLabel = new Elements[names.labels(ElementKind.VERTEX).size()][];
        Arrays.setAll(
                byVertexLabel,
                label -> Stream.of(vertexTables)
                        .filter(table -> table.labels.contains(label))
                        .toArray(Elements[]::new));
        this.outgoing = new Link[edges.size()];
        this.incoming = new Link[edges.size()];
        for (int i = 0; i < edges.size(); i++) {
            EdgeTable edge = edges.get(i);
            IntList label = IntList.of(names.labels(ElementKind.EDGE)
                    .find(NameTable.jointName(edge.rows().labelNames()), true));
            Elements rows = new Elements(edge.rows(), label, names.properties(), edges.size(), i);
            End source = new End(rows, vertexTables[edge.source().vertices()], edge.source(), tables);
            End destination = new End(rows, vertexTables[edge.destination().vertices()], edge.destination(), tables);
            outgoing[i] = new Link(rows, source, destination);
            incoming[i] = new Link(rows, destination, source);
        }
        this.indexes = new MappedIndexes(this, names, tables);
        this.schema = withLabelProperties(indexes.addedTo(names));
    }

    public String name() {
        return name;
    }

    /** The graph's own names and indexes. */
    public Schema schema() {
        return schema;
    }

    /** One for each end point that has no index. */
    public List<String> warnings() {
        return Stream.of(outgoing)
                .flatMap(link -> Stream.of(link.near(), link.far()))
                .filter(end -> end.index == null)
                .map(ScanFallback::warning)
                .distinct()
                .toList();
    }

    /** The names of the properties that an element with a label, or with any, may have. */
    public List<String> propertiesOf(ElementKind kind, int label) {
        return tablesWith(kind, label).stream()
                .flatMap(table -> table.definition.properties().stream())
                .map(MappedProperty::name)
                .distinct()
                .toList();
    }

    /** The labels of the vertices that edges with a label leave, or else reach. */
    public List<String> labelsAtEnd(int edgeLabel, Direction direction) {
        return Stream.of(links(direction))
                .filter(link -> link.fits(edgeLabel))
                .flatMap(link -> link.near().vertices.definition.labelNames().stream())
                .distinct()
                .toList();
    }

    /** The set of kinds that a property, by its exact name, may hold on the elements with a label. */
    public int kindsOf(ElementKind kind, int label, String property) {
        return tablesWith(kind, label).stream()
                .flatMap(table -> table.definition.properties().stream())
                .filter(known -> known.name().equals(property))
                .mapToInt(MappedProperty::kinds)
                .reduce(0, (all, more) -> all | more);
    }

    /** The type of a property, by its exact name, if all the tables that have it agree on that. */
    public @Nullable ColumnType typeOf(ElementKind kind, String property) {
        List<@Nullable ColumnType> types = tablesWith(kind, GraphReader.ANY_LABEL).stream()
                .flatMap(table -> table.definition.properties().stream())
                .filter(known -> known.name().equals(property))
                .<@Nullable ColumnType>map(MappedProperty::type)
                .distinct()
                .toList();
        return types.size() == 1 ? types.get(0) : null;
    }

    MappedIndexes indexes() {
        return indexes;
    }

    int vertexStride() {
        return vertexStride;
    }

    Elements[] vertexTables(int label) {
        if (label == GraphReader.ANY_LABEL) {
            return vertexTables;
        }
        return label >= 0 && label < byVertexLabel.length ? byVertexLabel[label] : NO_TABLES;
    }

    Link[] links(Direction direction) {
        return direction == Direction.OUT ? outgoing : incoming;
    }

    /** The link from the source of the edge with this ID, which is not negative, in a graph with edge tables. */
    Link linkOf(long edge) {
        return outgoing[(int) (edge % outgoing.length)];
    }

    List<Elements> tablesWith(ElementKind kind, int label) {
        return kind == ElementKind.VERTEX
                ? List.of(vertexTables(label))
                : Stream.of(outgoing)
                        .filter(link -> link.fits(label))
                        .map(Link::edges)
                        .toList();
    }

    /** The same instance for as long as the tables keep their sample, so that plans stay valid. */
    @SuppressWarnings("ReferenceEquality")
    GraphStatistics statistics(GraphReader tables) {
        Sample known = sample;
        if (known == null || known.ofTables() != tables.statistics()) {
            known = new Sample(tables.statistics(), MappedStatistics.of(this, tables));
            sample = known;
        }
        return known.ofGraph();
    }

    private static Schema namesOf(List<ElementTable> vertices, List<ElementTable> edges) {
        Schema names = Schema.empty();
        for (ElementKind kind : ElementKind.values()) {
            List<ElementTable> tables = kind == ElementKind.VERTEX ? vertices : edges;
            List<MappedProperty> properties = new ArrayList<>();
            tables.forEach(table -> properties.addAll(table.properties()));
            names = names.withLabels(
                            kind,
                            tables.stream()
                                    .flatMap(table -> table.labelNames().stream())
                                    .toList())
                    .withProperties(
                            properties.stream().map(MappedProperty::name).toList());
            int[] kinds = new int[names.properties().size()];
            for (MappedProperty property : properties) {
                kinds[names.properties().find(property.name(), true)] |= property.kinds();
            }
            names = names.withKindsHeld(kind, kinds);
        }
        for (ElementTable table : edges) {
            names = names.withJointEdgeLabel(table.labelNames());
        }
        return names;
    }

    private Schema withLabelProperties(Schema names) {
        Schema all = names;
        for (ElementKind kind : ElementKind.values()) {
            List<IntList> byLabel = IntStream.range(0, names.labels(kind).size())
                    .mapToObj(label -> idsOf(propertiesOf(kind, label), names.properties()))
                    .toList();
            all = all.withLabelProperties(kind, LabelProperties.of(byLabel));
        }
        return all;
    }

    private static IntList idsOf(List<String> labels, NameTable names) {
        return IntList.of(
                labels.stream().mapToInt(label -> names.find(label, true)).toArray());
    }
}
