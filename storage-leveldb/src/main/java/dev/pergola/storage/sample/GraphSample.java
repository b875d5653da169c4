package dev.pergola.storage.sample;

import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.codec.RecordCodec;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.GraphStatistics;
import dev.pergola.storage.model.PropertyMap;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Samples one snapshot, largest labels first. A label that it has no time for keeps only its count. */
public final class GraphSample {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(10);
    private static final int MAX_LABELS = 256;
    private static final int MAX_PROPERTIES_PER_LABEL = 64;

    private record Subject(ElementKind kind, int label, long count) {}

    private final KeyView view;
    private final GraphHeader header;
    private final GraphReader graph;
    private final long deadline = System.nanoTime() + TIME_LIMIT.toNanos();

    private GraphSample(KeyView view, GraphHeader header, GraphReader graph) {
        this.view = view;
        this.header = header;
        this.graph = graph;
    }

    /** The three arguments are those of one snapshot. Blocks on the disk. */
    public static GraphStatistics take(KeyView view, GraphHeader header, GraphReader graph) {
        GraphSample sample = new GraphSample(view, header, graph);
        Map<Integer, GraphStatistics.Label> vertices = new HashMap<>();
        Map<Integer, GraphStatistics.Label> edges = new HashMap<>();
        for (Subject subject : sample.subjects()) {
            boolean wanted = vertices.size() + edges.size() < MAX_LABELS && sample.hasTime();
            (subject.kind() == ElementKind.VERTEX ? vertices : edges)
                    .put(
                            subject.label(),
                            wanted
                                    ? sample.summary(subject)
                                    : new GraphStatistics.Label(subject.count(), Map.of(), List.of()));
        }
        long elements = header.vertices().total() + header.edges().total();
        return new GraphStatistics(header.sequence(), elements, Map.copyOf(vertices), Map.copyOf(edges));
    }

    static @Nullable ElementRecord record(KeyView view, ElementKind kind, long id) {
        KeyValue entry = view.find(Keys.record(kind, id));
        return entry == null ? null : RecordCodec.decode(kind, id, entry.value());
    }

    private List<Subject> subjects() {
        List<Subject> subjects = new ArrayList<>();
        for (ElementKind kind : ElementKind.values()) {
            for (int label = 0; label < header.schema().labels(kind).size(); label++) {
                subjects.add(new Subject(kind, label, header.counts(kind).withLabel(label)));
            }
        }
        subjects.removeIf(subject -> subject.count() <= 0);
        subjects.sort(Comparator.comparingLong(Subject::count).reversed());
        return subjects;
    }

    private GraphStatistics.Label summary(Subject subject) {
        Map<Integer, PropertyTally> tallies = new HashMap<>();
        ConnectionTally connections = new ConnectionTally(view, graph);
        double weight = 0;
        for (LabelSample.Draw draw : LabelSample.of(view, header, subject.kind(), subject.label())) {
            ElementRecord element = hasTime() ? record(view, subject.kind(), draw.id()) : null;
            if (element != null) {
                weight += draw.weight();
                tally(element.properties(), draw.weight(), tallies);
            }
            if (element instanceof EdgeRecord edge) {
                connections.add(edge, draw.weight());
            }
        }
        double scale = subject.count() / weight;
        Map<Integer, GraphStatistics.Property> properties = new HashMap<>();
        tallies.forEach((property, tally) -> properties.put(property, tally.summary(scale)));
        return new GraphStatistics.Label(subject.count(), Map.copyOf(properties), connections.summary(scale));
    }

    private static void tally(PropertyMap properties, double weight, Map<Integer, PropertyTally> tallies) {
        for (int i = 0; i < properties.size(); i++) {
            if (tallies.size() < MAX_PROPERTIES_PER_LABEL || tallies.containsKey(properties.idAt(i))) {
                tallies.computeIfAbsent(properties.idAt(i), id -> new PropertyTally())
                        .add(properties.valueAt(i), weight);
            }
        }
    }

    private boolean hasTime() {
        return System.nanoTime() - deadline < 0;
    }
}
