package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.plan.CallStep;
import dev.pergola.query.plan.Concat;
import dev.pergola.query.plan.CountMatches;
import dev.pergola.query.plan.Lateral;
import dev.pergola.query.plan.OptionalMatch;
import dev.pergola.query.plan.Recursion;
import dev.pergola.query.plan.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the operators for a plan's steps. */
public final class Pipeline {
    private Pipeline() {}

    /** The last operator. */
    public static Operator open(List<Step> steps, Execution run) {
        return open(steps, new Start(), run);
    }

    /** The last operator, where the first reads the given rows. */
    static Operator open(List<Step> steps, Operator source, Execution first) {
        Operator operator = source;
        Execution run = first;
        for (int i = 0; i < steps.size(); i++) {
            if (steps.get(i) instanceof Step.Use use) {
                run = run.on(use.graph());
            } else {
                operator = open(steps.get(i), operator, run);
            }
            if (run.meter().profiles()) {
                operator = new Measured(steps.get(i), operator, run.meter());
            }
        }
        return operator;
    }

    /** The run that a step after these has. */
    static Execution after(List<Step> steps, Execution first) {
        Execution run = first;
        for (Step step : steps) {
            run = step instanceof Step.Use use ? run.on(use.graph()) : run;
        }
        return run;
    }

    private static Operator open(Step step, Operator input, Execution run) {
        if (step instanceof Step.Seek seek) {
            return new SeekVertices(seek, input, run);
        } else if (step instanceof Step.Project project) {
            return new ProjectRows(project, input, run);
        } else if (step instanceof Step.Filter filter) {
            return AnswerAhead.filter(filter, input, run);
        } else if (step instanceof Step.Follow follow) {
            if (follow.into()
                    && follow.hop().repeat() == null
                    && follow.hop().edges().columns().isEmpty()) {
                return new ConnectVertices(follow, input, run);
            }
            return follow.hop().repeat() == null
                    ? new ExpandEdges(follow, input, run)
                    : new FindPaths(follow, input, run);
        } else if (step instanceof Step.Page page) {
            return new PageRows(page, input, run);
        } else if (step instanceof Step.Scan scan) {
            return new ScanVertices(scan, input, run);
        } else if (step instanceof Step.Aggregate aggregate) {
            return new AggregateRows(aggregate, input, run);
        } else if (step instanceof Step.Write write) {
            return WriteElements.open(write, input, run);
        } else if (step instanceof OptionalMatch optional) {
            return new MatchOptionally(optional, true, input, run);
        } else if (step instanceof Lateral lateral) {
            return new MatchOptionally(lateral.asOptional(), false, input, run);
        } else if (step instanceof Step.Rank rank) {
            return new RankRows(rank, input, run);
        } else if (step instanceof Recursion recursion) {
            return new RecurseRows(recursion, input, run);
        } else if (step instanceof CallStep call) {
            return new CallProcedure(call, input, run);
        } else if (step instanceof Concat concat) {
            return new ConcatRows(concat, input, run);
        } else if (step instanceof Step.Unwind unwind) {
            return new UnwindList(unwind, input, run);
        } else if (step instanceof Step.Distinct distinct) {
            return new DropDuplicates(distinct, input, run);
        } else if (step instanceof Step.Sort sort) {
            return new SortRows(sort, input, run);
        } else if (step instanceof Step.Join join) {
            return new HashJoin(join, open(join.build(), run), input, run);
        } else if (step instanceof Step.SeekEdges seek) {
            return new SeekEdges(seek, input, run);
        } else if (step instanceof Step.Intersect intersect) {
            return new IntersectEdges(intersect, input, run);
        } else if (step instanceof CountMatches count) {
            return new CountBranch(count, input, run);
        } else if (step instanceof Step.Parallel parallel) {
            return new ScanInParallel(parallel, run);
        } else if (step instanceof Step.Weigh weigh) {
            return new WeighRows(weigh, input, run);
        }
        throw new IllegalArgumentException("not planned: " + step);
    }

    private static final class Start implements Operator {
        private boolean done;

        @Override
        public @Nullable Batch next() {
            Batch rows = done ? null : Batch.ONE_ROW;
            done = true;
            return rows;
        }
    }
}
