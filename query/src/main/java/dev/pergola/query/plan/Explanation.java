package dev.pergola.query.plan;

import dev.pergola.query.expr.Expr;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Describes a plan, one step on a line in the order that rows pass through, with each access path in brackets. */
public final class Explanation {
    private final Schema schema;
    private final GraphReader graph;
    private final List<String> lines = new ArrayList<>();

    private Explanation(Schema schema, GraphReader graph) {
        this.schema = schema;
        this.graph = graph;
    }

    /** The schema holds any names that the plan adds to the graph's. */
    public static List<String> of(List<Step> steps, List<String> columns, Schema schema, GraphReader graph) {
        Explanation explanation = new Explanation(schema, graph);
        explanation.add(steps, "");
        if (!columns.isEmpty()) {
            explanation.lines.add("Return " + String.join(", ", columns));
        }
        return List.copyOf(explanation.lines);
    }

    private void add(List<Step> steps, String indent) {
        for (Step step : steps) {
            if (!(step instanceof Step.Filter filter && filter.conditions().isEmpty())) {
                lines.add(indent + describe(step));
            }
            if (step instanceof Step.Join join) {
                add(join.build(), indent + "  ");
            } else if (step instanceof Step.Nesting nesting) {
                nesting.branches().forEach(branch -> add(branch.steps(), indent + "  "));
            }
        }
    }

    private String describe(Step step) {
        if (step instanceof Step.Scan scan) {
            return "Scan (" + scan.vertex() + label(ElementKind.VERTEX, scan.label()) + ") ["
                    + (scan.label() == GraphReader.ANY_LABEL ? "native_vertex_scan" : "native_label_scan") + ", "
                    + graph.estimate(ElementKind.VERTEX, scan.label()) + " vertices]";
        } else if (step instanceof Step.Seek seek) {
            List<String> properties = seek.index()
                    .properties()
                    .intStream()
                    .mapToObj(schema.properties()::name)
                    .toList();
            return "Seek (" + seek.vertex()
                    + label(ElementKind.VERTEX, seek.index().label()) + " {"
                    + pairs(properties, ": ", seek.keys()) + "}) [native_property_index_seek, "
                    + (seek.index().unique() ? "unique index " : "index ")
                    + seek.index().name() + "]";
        } else if (step instanceof Step.Follow follow) {
            return follow.hop().method(follow.into(), follow.endsOnly(), follow.kept()) + " " + follow.hop()
                    + " [native_adjacency]";
        } else if (step instanceof Step.CountEdges count) {
            return "Degree " + count.hop() + " AS " + count.weight() + " [native_adjacency]";
        } else if (step instanceof Step.CountElements count) {
            List<String> labels = count.labels()
                    .intStream()
                    .mapToObj(id -> label(count.kind(), id))
                    .toList();
            String form = count.kind() == ElementKind.VERTEX ? "(%s)" : "()-[%s]->()";
            return "Count " + form.formatted(String.join("|", labels)) + " AS " + count.weight() + " [stored_count]";
        } else if (step instanceof Step.Join join) {
            return join.buildKeys().isEmpty()
                    ? "CrossJoin with"
                    : "HashJoin on " + pairs(join.probeKeys(), " = ", join.buildKeys()) + " with";
        }
        return describeRowStep(step);
    }

    private static String describeRowStep(Step step) {
        if (step instanceof Step.Filter filter) {
            return "Filter " + Expr.join(filter.conditions(), " AND ");
        } else if (step instanceof Step.Project project) {
            return "Project " + Expr.join(project.values(), ", ");
        } else if (step instanceof Step.Unwind unwind) {
            return "For " + unwind.item() + " IN " + unwind.list();
        } else if (step instanceof Step.Aggregate aggregate) {
            return "Aggregate " + Expr.join(aggregate.calls(), ", ")
                    + (aggregate.keys().isEmpty() ? "" : " by " + Expr.join(aggregate.keys(), ", "));
        } else if (step instanceof Step.Distinct distinct) {
            return "Distinct " + Expr.join(distinct.keys(), ", ");
        } else if (step instanceof Step.Sort sort) {
            List<String> keys = sort.keys().stream()
                    .map(key -> key.slot() + (key.descending() ? " DESC" : ""))
                    .toList();
            return (sort.page() == null ? "Sort " : "TopK ") + String.join(", ", keys);
        } else if (step instanceof Step.Page page) {
            return "Page" + (page.offset() == null ? "" : " OFFSET " + page.offset())
                    + (page.limit() == null ? "" : " LIMIT " + page.limit());
        } else if (step instanceof Step.Write write) {
            return write.describe();
        } else if (step instanceof Step.Nesting nesting) {
            return nesting.describe();
        }
        return step.getClass().getSimpleName();
    }

    private String label(ElementKind kind, int label) {
        if (label == GraphReader.ANY_LABEL) {
            return "";
        }
        return ":" + (label == NameTable.UNKNOWN ? "?" : schema.labels(kind).name(label));
    }

    private static String pairs(List<?> lefts, String between, List<?> rights) {
        return Expr.join(
                IntStream.range(0, rights.size())
                        .mapToObj(i -> lefts.get(i) + between + rights.get(i))
                        .toList(),
                ", ");
    }
}
