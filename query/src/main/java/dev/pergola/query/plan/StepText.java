package dev.pergola.query.plan;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.procedure.Searches;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.Schema;
import java.util.List;
import java.util.stream.IntStream;

/** Describes one step on one line, with its access path in brackets. */
record StepText(Schema schema, AccessText access) {
    String of(Step step) {
        if (step instanceof Step.Scan scan) {
            return "Scan (" + scan.vertex() + label(ElementKind.VERTEX, scan.label()) + ")" + access.of(scan);
        } else if (step instanceof Step.Seek seek) {
            int label = seek.lookup() instanceof Lookup.ByIndex by ? by.index().label() : GraphReader.ANY_LABEL;
            return "Seek (" + seek.vertex() + label(ElementKind.VERTEX, label) + ")" + keys(seek.lookup())
                    + (seek.lookup() instanceof Lookup.ByIndex by && by.order() != Lookup.Order.ANY
                            ? " in index order" + (by.order() == Lookup.Order.BACKWARDS ? ", backwards" : "")
                            : "")
                    + access.of(seek.lookup());
        } else if (step instanceof Step.SeekEdges seek) {
            return "SeekEdges " + seek.hop() + keys(seek.lookup()) + access.of(seek.lookup());
        } else if (step instanceof Step.Follow follow) {
            return follow.hop().method(follow.into(), follow.endsOnly(), follow.kept()) + " " + follow.hop()
                    + access.of(follow);
        } else if (step instanceof Step.Intersect intersect) {
            return "Intersect " + intersect.first() + ", " + intersect.second()
                    + access.of(intersect.first(), intersect.second());
        } else if (step instanceof Step.CountEdges count) {
            return "Degree " + count.hop() + " AS " + count.weight() + access.of(count.hop());
        } else if (step instanceof Step.CountElements count) {
            List<String> labels = count.labels()
                    .intStream()
                    .mapToObj(id -> label(count.kind(), id))
                    .toList();
            String form = count.kind() == ElementKind.VERTEX ? "(%s)" : "()-[%s]->()";
            return "Count " + form.formatted(String.join("|", labels)) + " AS " + count.weight() + " [stored_count]";
        } else if (step instanceof Step.Join join) {
            List<String> keys = IntStream.range(0, join.buildKeys().size())
                    .mapToObj(i ->
                            join.probeKeys().get(i) + " = " + join.buildKeys().get(i))
                    .toList();
            return keys.isEmpty() ? "CrossJoin" : "HashJoin on " + String.join(", ", keys);
        }
        Searches search = step instanceof CallStep call ? call.search() : null;
        return search == null ? ofRowStep(step) : ofRowStep(step) + search.accessPaths(schema);
    }

    private static String ofRowStep(Step step) {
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
        } else if (step instanceof Step.Rank rank) {
            List<Slot> partition = rank.keys().subList(0, rank.partitionKeys());
            return "Rank" + (partition.isEmpty() ? "" : " within " + Expr.join(partition, ", "));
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

    private static String keys(Lookup lookup) {
        return lookup.keys().isEmpty() ? "" : " by " + Expr.join(lookup.keys(), " AND ");
    }

    private String label(ElementKind kind, int label) {
        if (label == GraphReader.ANY_LABEL) {
            return "";
        }
        return ":" + (label == NameTable.UNKNOWN ? "?" : schema.labels(kind).name(label));
    }
}
