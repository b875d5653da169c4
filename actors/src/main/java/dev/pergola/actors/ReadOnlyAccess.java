package dev.pergola.actors;

import dev.pergola.query.CachedStatement;
import dev.pergola.query.Plan;
import dev.pergola.query.budget.Budget;
import dev.pergola.query.syntax.Statement;
import dev.pergola.storage.error.CodedException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides which statements a caller without the right to write may run. A query is judged by its plan, in which views,
 * procedures and {@code EXPLAIN ANALYZE} are resolved. A command has nothing to bind, and is judged by its kind.
 */
record ReadOnlyAccess(Database database, Budget budget) {
    /** For each plan that is about to run, since a view may have changed after {@link #admit}. */
    static void require(Plan plan, Statement syntax) {
        if (plan.writes()) {
            throw Failures.forbidden("The write at " + syntax.at() + " (" + plan.firstWrite() + ")");
        }
    }

    /** Whether {@link #require} alone decides in time. That saves a short query from being planned twice. */
    static boolean isDecidedAtItsStart(List<CachedStatement> text) {
        return text.size() == 1
                && text.get(0).syntax() instanceof Statement.Run
                && !text.get(0).writes();
    }

    /**
     * Binds each statement on the graph that it would use, and refuses the whole text before any of it runs.
     *
     * @param checkTime throws once the text's time is up
     */
    void admit(List<CachedStatement> text, @Nullable GraphName first, Runnable checkTime) {
        GraphName used = first;
        for (CachedStatement statement : text) {
            checkTime.run();
            Statement syntax = statement.syntax();
            Plan plan = planOf(statement, used);
            if (plan != null) {
                require(plan, syntax);
            }
            if (syntax.writes()) {
                throw Failures.forbidden("The write at " + syntax.at());
            } else if (syntax instanceof Statement.Use use) {
                used = GraphName.of(use.graph());
            }
        }
    }

    /** Null for a command, and for a query that does not bind. That is refused if it is written as a write. */
    private @Nullable Plan planOf(CachedStatement statement, @Nullable GraphName used) {
        Statement syntax = statement.syntax();
        if (!((syntax instanceof Statement.Explain explain ? explain.run() : syntax) instanceof Statement.Run run)) {
            return null;
        }
        Graphs graphs = database.graphs();
        try {
            return graphs.read(GraphName.TABLES, tables -> {
                try (StatementGraphs others = new StatementGraphs(graphs, GraphName.TABLES, tables, used, budget)) {
                    return Script.isSql(run)
                            ? database.engine().plan(statement, tables, others)
                            : database.engine()
                                    .plan(statement, others.find(run.graph()).reader());
                }
            });
        } catch (CodedException failsWhenItRuns) {
            return null;
        }
    }
}
