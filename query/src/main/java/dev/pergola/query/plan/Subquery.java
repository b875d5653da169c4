package dev.pergola.query.plan;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.value.ValueVector;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * {@code EXISTS}, {@code COUNT} or {@code VALUE}: an expression that runs steps for each row. The planner fills in
 * those steps before the plan is shared. It equals only itself.
 */
public final class Subquery implements Expr {
    /** Answers one subquery in one run. */
    public interface Answers {
        void append(Batch rows, ValueVector into);
    }

    private final Expression.SubqueryKind kind;
    private final Branch bound;
    private final int graph;
    private final boolean nests;
    private final Slot origin;
    private final Position at;
    private final BiFunction<Subquery, Execution, Answers> opener;
    private @Nullable Branch planned;

    public Subquery(
            Expression.SubqueryKind kind,
            Branch bound,
            int graph,
            boolean nests,
            Slot origin,
            Position at,
            BiFunction<Subquery, Execution, Answers> opener) {
        this.kind = kind;
        this.bound = bound;
        this.graph = graph;
        this.nests = nests;
        this.origin = origin;
        this.at = at;
        this.opener = opener;
    }

    public Expression.SubqueryKind kind() {
        return kind;
    }

    /** Whether its answer is made of the values of a column, rather than of the number of its rows. */
    public boolean givesValues() {
        return kind == Expression.SubqueryKind.VALUE || kind == Expression.SubqueryKind.LIST;
    }

    /** The steps as the binder left them. */
    public Branch bound() {
        return bound;
    }

    /** Which of the statement's graphs its steps start on. */
    int graph() {
        return graph;
    }

    /** Whether it holds another subquery. */
    boolean nests() {
        return nests;
    }

    /** A result of {@code COUNT}, if it has one, is the number of rows that its row stands for. */
    public Branch planned() {
        return Objects.requireNonNull(planned, "the subquery has not been planned");
    }

    /** Inside, the slot for the number of the outer row. Outside, for answers that were found ahead of their use. */
    public Slot origin() {
        return origin;
    }

    public Position at() {
        return at;
    }

    void plan(Branch.Planning planning, Statistics statistics) {
        boolean oneRow = bound.outer().isEmpty() || !bound.takesBatches();
        Branch branch = kind == Expression.SubqueryKind.COUNT && !isOneBareEdge()
                ? Counting.weighed(bound, steps -> planning.plan(steps, oneRow), statistics)
                : bound.with(planning.plan(bound.steps(), oneRow));
        planned = branch.narrowed(
                branch.results(),
                origin,
                kind == Expression.SubqueryKind.EXISTS || kind == Expression.SubqueryKind.LIST);
    }

    /** That is answered with no pipeline at all. */
    private boolean isOneBareEdge() {
        return bound.steps().size() == 1
                && bound.steps().get(0) instanceof Step.Match match
                && match.hops().size() == 1
                && match.vertices().size() < 2
                && match.conditions().isEmpty();
    }

    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        if (rows.has(origin.index())) {
            return rows.column(origin.index());
        }
        Execution run = evaluator.run();
        run.stateOf(this, Answers.class, () -> opener.apply(this, run)).append(rows, into);
        return into;
    }

    @Override
    public List<Expr> operands() {
        return List.copyOf(bound.outer());
    }

    @Override
    public boolean varies() {
        return bound.varies();
    }

    @Override
    public String toString() {
        return kind + " {subquery at " + at + "}";
    }
}
