package dev.pergola.query.plan;

import dev.pergola.query.budget.Counters;
import dev.pergola.query.budget.Profile;
import dev.pergola.query.expr.Expr;
import dev.pergola.storage.access.AccessPaths;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.model.GraphStatistics;
import dev.pergola.storage.model.Schema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Draws a plan as a tree whose rows flow upwards, and says below it what the estimates rest on. */
public final class Explanation {
    /** What a run of the plan did. */
    public record Observed(Profile profile, Counters counters, long rows) {}

    private record Node(String text, List<Node> inputs) {}

    private static final String CONSISTENCY = "statement_snapshot";

    private final Planner.Planned planned;

    /** For each of the statement's graphs. */
    private final List<StepText> texts = new ArrayList<>();

    private final List<NamedGraph> others;
    private final @Nullable Observed observed;
    private final List<String> lines = new ArrayList<>();

    private Explanation(
            Planner.Planned planned,
            Schema schema,
            GraphReader graph,
            List<NamedGraph> others,
            @Nullable Observed observed) {
        this.planned = planned;
        texts.add(new StepText(schema, new AccessText(graph.paths(), planned.estimates())));
        for (NamedGraph other : others) {
            texts.add(new StepText(
                    other.reader().schema(), new AccessText(other.reader().paths(), planned.estimates())));
        }
        this.others = others;
        this.observed = observed;
    }

    /** The schema holds any names that the plan adds to the graph's. */
    public static List<String> of(
            Planner.Planned planned,
            List<String> columns,
            Schema schema,
            GraphReader graph,
            List<NamedGraph> others,
            @Nullable Observed observed) {
        Explanation explanation = new Explanation(planned, schema, graph, others, observed);
        explanation.draw(columns.isEmpty() ? "Finish" : "Return " + String.join(", ", columns), planned.steps());
        explanation.lines.add(
                "Estimates: " + sources(graph) + (planned.estimates().guessed() ? "; fixed guesses for the rest" : ""));
        explanation.lines.add("Reads: " + access(graph));
        for (NamedGraph other : others) {
            explanation.lines.add("Graph " + other.name() + ": " + access(other.reader())
                    + (observed == null ? "" : actual(other.reader())) + "; " + sources(other.reader()));
        }
        if (observed != null) {
            explanation.lines.add(totals(observed, graph));
        }
        return List.copyOf(explanation.lines);
    }

    private void draw(String title, List<Step> steps) {
        draw(new Node(title, nodeOf(steps, 1, 0)), "", "");
    }

    private void draw(Node node, String lead, String indent) {
        lines.add(lead + node.text());
        for (int i = 0; i < node.inputs().size(); i++) {
            boolean last = i == node.inputs().size() - 1;
            draw(node.inputs().get(i), indent + (last ? "└─ " : "├─ "), indent + (last ? "   " : "│  "));
        }
    }

    /** The node of the last step, if there is one. A step's own branches come before the step that feeds it. */
    private List<Node> nodeOf(List<Step> steps, double given, int firstGraph) {
        int graph = firstGraph;
        List<Node> feeding = List.of();
        double rows = given;
        Profile.Totals before = Profile.Totals.NONE;
        for (Step step : steps) {
            if (step instanceof Step.Filter filter && filter.conditions().isEmpty()) {
                continue;
            } else if (step instanceof Step.Use use) {
                graph = use.graph();
                feeding = List.of(new Node(
                        graph == 0
                                ? "UseTables"
                                : "UseGraph " + others.get(graph - 1).name(),
                        feeding));
                continue;
            }
            List<Node> inputs = new ArrayList<>();
            for (List<Step> branch : branchesOf(step)) {
                inputs.addAll(nodeOf(branch, step instanceof Step.Join ? 1 : rows, graph));
            }
            subqueriesIn(step, rows, inputs);
            inputs.addAll(feeding);
            rows = planned.estimates().after(step, rows);
            String figures = "estimated_rows=" + Math.round(Math.ceil(rows - 0.001));
            if (observed != null) {
                Profile.Totals totals = observed.profile().of(step);
                long edges = totals.expandedEdges() - before.expandedEdges();
                figures += " rows=" + totals.rows() + " time=" + millis(totals.nanos() - before.nanos())
                        + (edges > 0 ? " expanded_edges=" + edges : "")
                        + (step instanceof CallStep call ? observed.profile().figuresOf(call.at()) : "");
                before = totals;
            }
            feeding = List.of(new Node(texts.get(graph).of(step) + " (" + figures + ")", inputs));
        }
        return feeding;
    }

    private static List<List<Step>> branchesOf(Step step) {
        if (step instanceof Step.Nesting nesting) {
            return nesting.branches().stream().map(Branch::steps).toList();
        } else if (step instanceof Step.Parallel parallel) {
            return List.of(parallel.steps());
        }
        return step instanceof Step.Join join ? List.of(join.build()) : List.of();
    }

    private void subqueriesIn(Step step, double rows, List<Node> nodes) {
        if (step instanceof Step.Nesting) {
            return;
        }
        Deque<Expr> open = new ArrayDeque<>(step instanceof Step.Filter filter ? filter.conditions() : step.reads());
        Set<Subquery> found = new LinkedHashSet<>();
        for (Expr expression = open.poll(); expression != null; expression = open.poll()) {
            open.addAll(expression.operands());
            if (expression instanceof Subquery subquery && found.add(subquery)) {
                nodes.add(
                        new Node(subquery.toString(), nodeOf(subquery.planned().steps(), rows, subquery.graph())));
            }
        }
    }

    private static String sources(GraphReader graph) {
        GraphStatistics sample = graph.statistics();
        String sampled = "no sample yet (ANALYZE"
                + (graph.paths().storesEdges() && !(graph.paths() instanceof AccessPaths.OfTables) ? " GRAPH" : "")
                + " takes one)";
        if (sample.sequence() > 0) {
            boolean stale = graph.hasOutgrown(sample);
            sampled = "sample of sequence " + sample.sequence() + (stale ? " (stale)" : " (fresh)");
        }
        return "label counts of sequence " + graph.sequence() + "; " + sampled;
    }

    private static String totals(Observed observed, GraphReader graph) {
        Counters counters = observed.counters();
        return "Run: rows=" + observed.rows() + " time=" + millis(counters.elapsedNanos()) + " candidates="
                + counters.candidates() + " expanded_edges="
                + counters.expandedEdges() + " visited_vertices=" + counters.visitedVertices() + " paths="
                + counters.paths() + " peak_frontier=" + counters.peakFrontier() + " peak_memory_bytes="
                + counters.peakMemoryBytes() + actual(graph);
    }

    private static String access(GraphReader graph) {
        AccessPaths paths = graph.paths();
        String accessor = paths instanceof AccessPaths.OfTables
                ? "TableAccessor"
                : paths.storesEdges() ? "NativeGraphAccessor" : "RelationalGraphAccessor";
        return "accessor=" + accessor + " read_consistency=" + CONSISTENCY;
    }

    private static String actual(GraphReader graph) {
        return graph.paths().totals() + " actual_read_consistency=" + CONSISTENCY + " actual_snapshot_sequence="
                + graph.sequence();
    }

    private static String millis(long nanos) {
        return String.format(Locale.ROOT, "%.3fms", Math.max(0, nanos) / 1e6);
    }
}
