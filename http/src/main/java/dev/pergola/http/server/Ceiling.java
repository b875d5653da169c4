package dev.pergola.http.server;

import dev.pergola.QueryOptions;
import dev.pergola.Summary;
import dev.pergola.query.budget.Budget;
import dev.pergola.query.budget.Limit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The most that a server lets one statement use. */
final class Ceiling {
    /** What a request gets, with a warning for each limit that was lowered. */
    record Grant(QueryOptions options, long memoryBytes, List<String> warnings) {
        /** The summary with these warnings before its own. */
        Summary warnIn(Summary summary) {
            if (warnings.isEmpty()) {
                return summary;
            }
            List<String> all = Stream.concat(warnings.stream(), summary.warnings().stream())
                    .toList();
            return new Summary(summary.changes(), all, summary.counters(), summary.sequence(), summary.replayed());
        }
    }

    private final Budget ceiling;
    private final Budget defaults;

    Ceiling(Budget ceiling) {
        this.ceiling = ceiling;
        Budget lowered = Budget.DEFAULT;
        for (Limit limit : Limit.values()) {
            lowered = lowered.with(limit, Math.min(lowered.get(limit), ceiling.get(limit)));
        }
        this.defaults = lowered;
    }

    /** For the limits that a request does not name. */
    Budget defaults() {
        return defaults;
    }

    /** Asking for {@link Budget#UNLIMITED} is asking for the ceiling, and draws no warning. */
    Grant grant(QueryOptions asked) {
        QueryOptions granted = asked;
        List<String> warnings = new ArrayList<>();
        for (Limit limit : Limit.values()) {
            Long wanted = asked.limits().get(limit);
            long most = ceiling.get(limit);
            if (wanted != null && wanted > most) {
                granted = granted.withLimit(limit, most);
                if (wanted != Budget.UNLIMITED) {
                    warnings.add(
                            limit.key() + " was lowered from " + wanted + " to the server's ceiling, " + most + ".");
                }
            }
        }
        return new Grant(granted, granted.limits().getOrDefault(Limit.MEMORY, defaults.maxMemoryBytes()), warnings);
    }
}
