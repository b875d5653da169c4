package dev.pergola.query.path.shape;

import dev.pergola.query.expr.Slot;
import dev.pergola.query.path.FoundPaths;
import java.util.List;

/** What later steps read of a shape's paths: its outputs, and whether the list of all edges. */
record Report(List<Output> outputs, boolean traced) {
    Report(Shape shape, List<Slot> kept) {
        this(
                shape.outputs().stream()
                        .filter(output -> kept.contains(output.slot()))
                        .toList(),
                kept.contains(shape.totals().edges()));
    }

    boolean needsPath() {
        return traced || !outputs.isEmpty();
    }

    /** Gives the path that was last added its values. */
    void bind(Output.Match match, FoundPaths found) {
        int length = match.edges().size();
        if (traced) {
            found.trace(match.edges());
        }
        for (Output output : outputs) {
            found.bind(output.slot(), output.valueIn(match), length);
        }
    }
}
