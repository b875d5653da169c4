package dev.pergola.query;

import dev.pergola.query.syntax.ParsedStatement;
import dev.pergola.query.syntax.Statement;
import dev.pergola.storage.access.GraphReader;
import java.util.function.Supplier;

/** One statement of a text, with the plans that were last made for it. Thread-safe. */
public final class CachedStatement {
    /** One text may run on several graphs, and on old snapshots beside new ones. */
    private static final int MAX_PLANS = 8;

    private static final int SHALLOW_NESTING = 12;

    private static final Plan[] NO_PLANS = {};

    private final ParsedStatement parsed;
    private final boolean writes;

    /** Newest first. The array is replaced, never changed; a race can only lose a plan. */
    private volatile Plan[] plans = NO_PLANS;

    CachedStatement(ParsedStatement parsed) {
        this.parsed = parsed;
        Statement syntax = parsed.statement();
        this.writes = (syntax instanceof Statement.Run || syntax instanceof Statement.Explain) && syntax.writes();
    }

    public Statement syntax() {
        return parsed.statement();
    }

    /** The statement's own part of the text. */
    public CachedStatement derived(Statement part) {
        return new CachedStatement(new ParsedStatement(part, text()));
    }

    public String text() {
        return parsed.text();
    }

    /** Whether it is a query that changes elements, and so runs in a transaction. {@code EXPLAIN} does only with {@code ANALYZE}. */
    public boolean writes() {
        return writes;
    }

    Plan planFor(GraphReader graph, OtherGraphs others) {
        Plan[] known = plans;
        for (Plan plan : known) {
            if (plan.holdsFor(graph, others)) {
                return plan;
            }
        }
        Plan plan = newPlan(() -> Plan.of(this, graph, others));
        if (plan.reusable()) {
            Plan[] newer = new Plan[Math.min(MAX_PLANS, known.length + 1)];
            newer[0] = plan;
            System.arraycopy(known, 0, newer, 1, newer.length - 1);
            plans = newer;
        }
        return plan;
    }

    private Plan newPlan(Supplier<Plan> planning) {
        try {
            return parsed.nesting() > SHALLOW_NESTING ? DeepStack.call(planning) : planning.get();
        } catch (StackOverflowError viewsWithinViews) {
            // The text does not show how deep its views are. Planning changes nothing, so it can be done again.
            return DeepStack.call(planning);
        }
    }
}
