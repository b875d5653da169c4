package dev.pergola.query;

import dev.pergola.query.bind.Refusals;
import dev.pergola.query.plan.NamedGraph;
import dev.pergola.query.syntax.Name;
import org.jspecify.annotations.Nullable;

/** The graphs that one run of a statement in SQL reads beside the tables. Serves one thread at a time. */
public interface OtherGraphs {
    /** For a statement that can name none. */
    OtherGraphs NONE = name -> {
        throw Refusals.noGraphs();
    };

    /** The same version each time that a graph is asked for. Null names the current graph. */
    NamedGraph find(@Nullable Name name);
}
