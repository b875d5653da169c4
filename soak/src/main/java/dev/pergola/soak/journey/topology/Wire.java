package dev.pergola.soak.journey.topology;

import dev.pergola.soak.journey.blocks.Fields;
import dev.pergola.soak.journey.blocks.Relation;
import java.util.Map;

/** An edge of the topology. */
record Wire(long id, int source, Kind kind, int target, boolean up) implements Relation {
    enum Kind {
        CONTAINS,
        CONNECTS,
        DEPENDS_ON,
        /** No query follows these. */
        MONITORS
    }

    /** Whether its target is served through it. */
    boolean feeds() {
        return kind == Kind.CONTAINS || kind == Kind.CONNECTS;
    }

    @Override
    public String label() {
        return kind.name();
    }

    @Override
    public Map<String, Object> properties() {
        return Fields.of("id", id, "up", up);
    }
}
