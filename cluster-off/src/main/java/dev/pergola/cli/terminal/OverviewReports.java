package dev.pergola.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.Sample;
import dev.pergola.http.wire.RecordForm;
import dev.pergola.http.wire.Values;
import dev.pergola.operations.GraphOverview;
import dev.pergola.operations.MaintenanceStep;
import dev.pergola.operations.Overview;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The ways to print an overview, and steps of maintenance. */
public enum OverviewReports {
    TABLE,
    JSON;

    public static void print(Sample sample, Console console) {
        printJson(sample, console);
        if (sample.sampled()) {
            console.note("This is a sample of " + Reports.elements(sample.totalVertices(), sample.totalEdges()) + ".");
        }
    }

    public void printOverview(Overview overview, Console console) {
        if (this == JSON) {
            printJson(overview, console);
            return;
        }
        List<String> lines = new ArrayList<>();
        overview.graphs().forEach(graph -> describe(graph, lines));
        overview.tableRows()
                .forEach((table, rows) -> lines.add("Table " + table + ": " + Reports.count(rows, "row", "rows")));
        lines.add("Disk: " + OperationReports.size(overview.diskBytes()));
        lines.add("Cache: " + OperationReports.size(overview.cacheBytes()) + " of "
                + OperationReports.size(overview.cacheLimitBytes()));
        lines.add("In use: " + Reports.count(overview.activity().queries(), "query", "queries") + ", "
                + Reports.count(overview.activity().leases(), "lease", "leases") + ", "
                + Reports.count(overview.activity().sessions(), "session", "sessions"));
        lines.add("Jobs: " + overview.jobs().size());
        lines.forEach(line -> OperationReports.line(line, console));
        overview.jobs().stream()
                .filter(job -> !job.isComplete())
                .forEach(job -> JobReports.TABLE.printAll(List.of(job), console));
    }

    /** As JSON, an object to a line. */
    public void printStep(MaintenanceStep step, Console console) {
        if (this == JSON) {
            printJson(step, console);
            return;
        }
        OperationReports.line(
                step.time().truncatedTo(ChronoUnit.SECONDS) + " request " + step.request() + ": " + word(step.action())
                        + " "
                        + (step.graph() == null ? "everything" : step.graph()) + ", " + word(step.state())
                        + (step.actor().isEmpty() ? "" : " by " + step.actor())
                        + (step.note().isEmpty() ? "" : " (" + step.note() + ")"),
                console);
    }

    private static void describe(GraphOverview graph, List<String> lines) {
        lines.add("Graph " + graph.name() + ": " + Reports.elements(graph.vertices(), graph.edges()));
        Reports.listLabels("  Vertices", graph.vertexLabels(), lines);
        Reports.listLabels("  Edges", graph.edgeLabels(), lines);
        for (GraphOverview.Index index : graph.indexes()) {
            lines.add("  Index " + index.name() + ": " + index.label() + " (" + String.join(", ", index.properties())
                    + "), " + (index.unique() ? "unique, " : "") + index.state());
        }
        lines.add("  Statistics: " + (graph.statistics().fresh() ? "fresh" : "stale") + ", of commit "
                + graph.statistics().sequence() + " of " + graph.sequence());
    }

    private static void printJson(Record content, Console console) {
        console.print(new String(Values.PLAIN.write(RecordForm.write(content)), UTF_8));
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
