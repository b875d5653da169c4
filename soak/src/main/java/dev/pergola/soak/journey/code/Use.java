package dev.pergola.soak.journey.code;

import dev.pergola.soak.journey.blocks.Fields;
import dev.pergola.soak.journey.blocks.Relation;
import java.util.Map;

/**
 * An edge of the code graph. The writer gives it an {@code until}, the first revision that lacks it, before it deletes it.
 *
 * @param since the first revision that has it
 */
record Use(long id, int source, Kind kind, int target, int line, int since) implements Relation {
    enum Kind {
        DECLARES,
        REFERENCES,
        CALLS,
        INHERITS,
        IMPORTS,
        TESTS
    }

    @Override
    public String label() {
        return kind.name();
    }

    @Override
    public Map<String, Object> properties() {
        return Fields.of("id", id, "line", line, "since", since);
    }
}
