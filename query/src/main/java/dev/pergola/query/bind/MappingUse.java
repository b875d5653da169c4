package dev.pergola.query.bind;

import dev.pergola.query.mapping.Mapping;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Statement;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a query relies on in a mapping. Binding it again would not show a loss, since a label or a property that a graph
 * lacks is no error: it matches nothing, or is NULL.
 */
public final class MappingUse {
    private final Mapping mapping;
    private final GraphNames names;

    private MappingUse(Mapping mapping, GraphNames names) {
        this.mapping = mapping;
        this.names = names;
    }

    /** Null if the query, which binds on these schemas, does not read the mapping. */
    @SuppressWarnings("ReferenceEquality") // No two graphs share a schema.
    public static @Nullable MappingUse of(
            Statement.Run query, Mapping mapping, Schema tables, Function<@Nullable Name, Schema> graphs) {
        Binding binding = new Binding(tables, graphs);
        Binder.bind(query.query(), binding, new Scope(null));
        return binding.graphs().stream()
                .filter(names -> names.schema() == mapping.schema())
                .findAny()
                .map(names -> new MappingUse(mapping, names))
                .orElse(null);
    }

    /** A sentence on the first such thing that another definition lacks, or null if it has them all. */
    public @Nullable String lossIn(Mapping next) {
        for (ElementKind kind : ElementKind.values()) {
            Set<String> reached = labelsReached(kind);
            for (String label : mapping.schema().labels(kind).names()) {
                String loss = reached.contains(label) ? lossIn(next, kind, label) : null;
                if (loss != null) {
                    return "The " + GraphNames.wordFor(kind) + " " + label + " would " + loss + ".";
                }
            }
        }
        return null;
    }

    private @Nullable String lossIn(Mapping next, ElementKind kind, String label) {
        int before = idIn(mapping, kind, label);
        int after = idIn(next, kind, label);
        if (after == NameTable.UNKNOWN) {
            // Elements that the query reaches without naming their label may have any.
            return names.namedLabel(kind, label) ? "be gone" : null;
        }
        for (String property : mapping.propertiesOf(kind, before)) {
            String spelled = NameTable.findAmong(next.propertiesOf(kind, after), name -> name, property, false);
            int kinds = spelled == null ? 0 : next.kindsOf(kind, after, spelled);
            if (names.namedProperty(property) && (kinds & mapping.kindsOf(kind, before, property)) == 0) {
                return (spelled == null ? "lose" : "have another type for") + " its property " + property;
            }
        }
        return kind == ElementKind.EDGE && names.namedLabel(kind, label) ? lostEnd(next, before, after) : null;
    }

    /** The query relies on the labels that it names at an end, or else on one of those that are there. */
    private @Nullable String lostEnd(Mapping next, int before, int after) {
        for (Direction end : List.of(Direction.OUT, Direction.IN)) {
            List<String> had = mapping.labelsAtEnd(before, end);
            List<String> has = next.labelsAtEnd(after, end);
            List<String> lost = had.stream()
                    .filter(label -> has.stream().noneMatch(label::equalsIgnoreCase))
                    .toList();
            for (String label : lost) {
                if (names.namedLabel(ElementKind.VERTEX, label) || lost.size() == had.size()) {
                    return "no longer " + (end == Direction.OUT ? "start" : "end") + " at " + label;
                }
            }
        }
        return null;
    }

    /** Those that it names, and those at the ends of the edges that it reaches. Without any, it reaches them all. */
    private Set<String> labelsReached(ElementKind kind) {
        List<String> all = mapping.schema().labels(kind).names();
        Set<String> reached = new HashSet<>(all);
        reached.removeIf(label -> !names.namedLabel(kind, label));
        if (kind == ElementKind.VERTEX) {
            for (String edge : labelsReached(ElementKind.EDGE)) {
                for (Direction end : List.of(Direction.OUT, Direction.IN)) {
                    reached.addAll(mapping.labelsAtEnd(idIn(mapping, ElementKind.EDGE, edge), end));
                }
            }
        }
        return reached.isEmpty() ? Set.copyOf(all) : reached;
    }

    private static int idIn(Mapping graph, ElementKind kind, String label) {
        return graph.schema().labels(kind).find(label, false);
    }
}
