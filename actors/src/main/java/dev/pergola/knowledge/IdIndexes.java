package dev.pergola.knowledge;

import dev.pergola.Row;
import dev.pergola.Statements;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The unique indexes on {@code id} that keep IDs apart, and serve lookups by any label. */
final class IdIndexes {
    private final Statements graph;
    private boolean present;

    IdIndexes(Statements graph) {
        this.graph = graph;
    }

    /** Creates those that the graph lacks. */
    synchronized void ensure() {
        if (present) {
            return;
        }
        List<String> missing = new ArrayList<>(List.of("vertex " + Kind.ANY_VERTEX));
        for (Kind kind : Kind.values()) {
            missing.add((kind.isEdge() ? "edge " : "vertex ") + kind.label());
        }
        for (Row index : graph.execute("SHOW INDEXES")) {
            if (index.getBoolean("unique")
                    && List.of(Field.ID.property).equals(index.get("properties"))
                    && "ready".equals(index.get("state"))) {
                missing.remove(index.get("kind") + " " + index.get("label"));
            }
        }
        for (String target : missing) {
            String[] parts = target.split(" ", 2);
            graph.execute("CREATE UNIQUE INDEX IF NOT EXISTS knowledge_" + parts[1].toLowerCase(Locale.ROOT) + " ON "
                    + parts[0] + " `" + parts[1] + "` (`id`)");
        }
        present = true;
    }
}
