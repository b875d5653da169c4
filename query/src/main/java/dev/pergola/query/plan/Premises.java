package dev.pergola.query.plan;

import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.GraphStatistics;
import dev.pergola.storage.model.Schema;
import java.lang.ref.WeakReference;
import java.util.List;

/** What a plan took to be true of its graph. Where any of it has changed, the statement is planned again. */
public final class Premises {
    /** A count may grow or shrink by this factor before the choices that rest on it are made again. */
    private static final int DRIFT = 2;

    private static final int SLACK = 16;

    record Coverage(int label, boolean everyVertex) {}

    record Estimate(ElementKind kind, int label, long count) {}

    private final WeakReference<Schema> schema;
    private final WeakReference<GraphStatistics> sample;
    private final Coverage[] coverages;
    private final Estimate[] estimates;

    Premises(Schema schema, GraphStatistics sample, List<Coverage> coverages, List<Estimate> estimates) {
        this.schema = new WeakReference<>(schema);
        this.sample = new WeakReference<>(sample);
        this.coverages = coverages.toArray(Coverage[]::new);
        this.estimates = estimates.toArray(Estimate[]::new);
    }

    public boolean holdFor(GraphReader graph) {
        if (!schema.refersTo(graph.schema()) || !sample.refersTo(graph.statistics())) {
            return false;
        }
        for (Coverage coverage : coverages) {
            if (graph.everyVertexHas(coverage.label()) != coverage.everyVertex()) {
                return false;
            }
        }
        for (Estimate estimate : estimates) {
            long now = graph.estimate(estimate.kind(), estimate.label());
            if (Math.max(now, estimate.count()) > DRIFT * Math.min(now, estimate.count()) + SLACK) {
                return false;
            }
        }
        return true;
    }
}
