package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.Vectors;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.path.Heading;
import dev.pergola.query.plan.Branch;
import dev.pergola.query.plan.Hop;
import dev.pergola.query.plan.Step;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.IdCursor;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@link Step.SeekEdges}. Each edge that the lookup finds is a read from disk. So for a row that would need too
 * many, it lists the edges of all sources instead, and leaves the choice to the filter after it.
 */
final class SeekEdges extends Multiplying {
    /** One read takes about as long as opening this many vertices, or listing this many edges. */
    private static final int VERTICES_PER_READ = 150;

    private static final int EDGES_PER_READ = 1000;
    private static final int ALWAYS_READ = 64;
    private static final int MOST_READ = 1 << 20;
    private static final int READS_PER_CALL = 128;
    private static final int WORK_PER_READ = 256;

    private final Step.SeekEdges step;
    private final Hop hop;
    private final Execution run;
    private final KeyedElements elements;
    private final ValueVector ids = new ValueVector();
    private final ValueVector nearEnds = new ValueVector();
    private final ValueVector farEnds = new ValueVector();
    private final ValueVector[] columns;
    private final BranchRun everyEdge;
    private boolean scanning;
    private int row;
    private int position;
    private int idsCharged;

    SeekEdges(Step.SeekEdges step, Operator input, Execution run) {
        super(input);
        this.step = step;
        this.hop = step.hop();
        this.run = run;
        this.elements = new KeyedElements(step.lookup(), ElementKind.EDGE, run);
        this.columns = Vectors.create(hop.edges().columns().size());
        List<Step> steps = List.of(
                new Step.Scan(hop.from(), step.fromLabel()), new Step.Follow(hop, false, false, List.of(hop.to())));
        this.everyEdge = new BranchRun(new Branch(steps, List.of(), List.of()), step.origin(), run);
    }

    @Override
    void begin(Batch batch) {
        elements.begin(batch);
        row = -1;
    }

    @Override
    Batch produce() {
        Batch scanned = scanning ? everyEdge.next() : null;
        if (scanned != null) {
            return scanned;
        }
        scanning = false;
        nearEnds.clear();
        farEnds.clear();
        Arrays.stream(columns).forEach(ValueVector::clear);
        for (int reads = 0; reads < READS_PER_CALL && room() > 1 && !scanning; reads++) {
            if (position < ids.size()) {
                read(ids.bits()[position++]);
            } else if (++row < rows().size()) {
                openRow();
            } else {
                finish();
                break;
            }
        }
        Batch output = output();
        output.put(hop.from().index(), nearEnds);
        output.put(hop.to().index(), farEnds);
        for (int i = 0; i < columns.length; i++) {
            output.put(hop.edges().columns().get(i).index(), columns[i]);
        }
        return output;
    }

    private void openRow() {
        GraphReader graph = run.graph();
        int label = hop.edges().labels().size() == 1 ? hop.edges().labels().getInt(0) : GraphReader.ANY_LABEL;
        long worthReading = !graph.paths().storesEdges()
                ? MOST_READ
                : Math.min(
                        MOST_READ,
                        ALWAYS_READ
                                + graph.estimate(ElementKind.VERTEX, step.fromLabel()) / VERTICES_PER_READ
                                + graph.estimate(ElementKind.EDGE, label) / EDGES_PER_READ);
        @Nullable Object[] values = elements.valuesOf(row);
        IdCursor found = values == null ? null : elements.open(values);
        ids.clear();
        position = 0;
        boolean more = true;
        while (found != null && more && ids.size() <= worthReading) {
            more = found.appendNext(ids, ALWAYS_READ);
            run.meter().work(ALWAYS_READ);
        }
        run.meter().findCandidates(ids.size());
        run.meter().reserve(2L * Long.BYTES * Math.max(0, ids.size() - idsCharged));
        idsCharged = Math.max(idsCharged, ids.size());
        if (more) {
            ids.clear();
            scanning = true;
            everyEdge.begin(new Batch().reset(rows(), new int[] {row}, 1), 0);
        }
    }

    private void read(long id) {
        run.meter().work(WORK_PER_READ);
        EdgeRecord edge = run.graph().edge(id);
        IntList labels = hop.edges().labels();
        if (edge != null && (labels.contains(GraphReader.ANY_LABEL) || labels.contains(edge.label()))) {
            run.meter().expandEdges(1, 1);
            add(edge, edge.source(), edge.target());
            if (hop.edges().heading() == Heading.EITHER && edge.source() != edge.target()) {
                add(edge, edge.target(), edge.source());
            }
        }
    }

    private void add(EdgeRecord edge, long near, long far) {
        repeat(row, 1);
        nearEnds.appendBits(Layout.VERTICES, near);
        farEnds.appendBits(Layout.VERTICES, far);
        for (int i = 0; i < columns.length; i++) {
            Slot slot = hop.edges().columns().get(i);
            if (slot.property() == Slot.LABEL) {
                columns[i].append(run.graph().schema().labels(ElementKind.EDGE).name(edge.label()));
            } else {
                columns[i].append(slot.isEdgeProperty() ? edge.properties().get(slot.property()) : edge.ref());
            }
        }
    }
}
