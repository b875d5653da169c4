package dev.pergola.knowledge;

import dev.pergola.PergolaException;
import dev.pergola.Row;
import dev.pergola.Statements;
import dev.pergola.storage.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The unique indexes on {@code id} that keep IDs apart, and serve lookups by any label. */
final class IdIndexes {
    private record Target(String kind, String label) {
        String name() {
            return "knowledge_" + label.toLowerCase(Locale.ROOT);
        }
    }

    private IdIndexes() {}

    /** Creates those that the graph lacks. Each write asks anew, since an index or its graph may have been dropped. */
    static void ensure(Statements graph) {
        List<Target> missing = missing(graph);
        for (Target target : missing) {
            graph.execute("CREATE UNIQUE INDEX IF NOT EXISTS " + target.name() + " ON " + target.kind + " `"
                    + target.label + "` (`id`)");
        }
        List<Target> left = missing.isEmpty() ? missing : missing(graph);
        if (!left.isEmpty()) {
            Target target = left.get(0);
            throw new PergolaException(
                    ErrorCode.ALREADY_EXISTS,
                    "The index " + target.name() + " is not a unique one on " + target.label
                            + " (id). Drop it, or create such an index under another name.");
        }
    }

    private static List<Target> missing(Statements graph) {
        List<Target> missing = new ArrayList<>(List.of(new Target("vertex", Kind.ANY_VERTEX)));
        for (Kind kind : Kind.values()) {
            missing.add(new Target(kind.isEdge() ? "edge" : "vertex", kind.label()));
        }
        for (Row index : graph.execute("SHOW INDEXES")) {
            if (index.getBoolean("unique")
                    && List.of(Field.ID.property).equals(index.get("properties"))
                    && "ready".equals(index.get("state"))) {
                missing.removeIf(
                        target -> target.kind.equals(index.get("kind")) && target.label.equals(index.get("label")));
            }
        }
        return missing;
    }
}
