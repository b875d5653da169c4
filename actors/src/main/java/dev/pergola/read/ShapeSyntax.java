package dev.pergola.read;

import static dev.pergola.query.syntax.Position.NONE;
import static dev.pergola.read.ConditionSyntax.exactly;

import dev.pergola.query.syntax.Chain;
import dev.pergola.query.syntax.Clause;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.LabelExpression;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.PathPattern;
import dev.pergola.query.syntax.PathPattern.Selector;
import dev.pergola.query.syntax.Query;
import dev.pergola.query.syntax.Statement;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ElementKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds the syntax tree of {@code MATCH path = (start)-[edge]->(vertex) WHERE ... RETURN ...} for a shape. */
final class ShapeSyntax {
    private static final Name PATH = exactly("path");
    private static final Name START = exactly("start");
    private static final Name EDGE = exactly("edge");
    private static final Name STEP = exactly("step");
    private static final Name VERTEX = exactly("vertex");
    private static final Chain.VertexPattern ANY_VERTEX = vertex(null, null);

    private final Shape shape;
    private final Shape.@Nullable Walk walk;
    private final Shape.@Nullable Repeat repeat;
    private final boolean findsEdges;

    /** Whether it is a search from one vertex whose results come in an order of its own. */
    private final boolean traverses;

    /** What the shape's own test is about. */
    private final Name subject;

    ShapeSyntax(Shape shape) {
        Shape.Pattern pattern = shape.pattern();
        this.shape = shape;
        this.walk = pattern instanceof Shape.Walk own ? own : null;
        this.repeat = walk == null ? null : walk.repeat();
        this.findsEdges = (pattern instanceof Shape.ById byId && byId.kind() == ElementKind.EDGE)
                || (pattern instanceof Shape.Labelled labelled && labelled.kind() == ElementKind.EDGE);
        this.traverses = walk != null && !walk.toEnd() && repeat != null && repeat.selector() != Selector.ALL;
        this.subject = findsEdges ? EDGE : VERTEX;
    }

    Statement statement() {
        boolean namesPath = shape.yields() == Shape.Yield.PATH || shape.yields() == Shape.Yield.VISIT;
        PathPattern path = new PathPattern(
                namesPath ? PATH : null,
                repeat == null ? Selector.ALL : repeat.selector(),
                1,
                repeat == null
                        ? PathPattern.Mode.WALK
                        : PathPattern.Mode.valueOf(repeat.mode().name()),
                walk == null ? element() : chainOf(walk),
                NONE);
        Expression condition = ConditionSyntax.of(shape.test(), subject, Arguments.OF_RESULT);
        List<Clause> clauses = new ArrayList<>(
                List.of(new Clause.Match(false, false, List.of(path), traverses ? null : condition, NONE)));
        if (traverses && condition != null) {
            // Behind OFFSET 0, where it cannot lead the planner to search from the other end.
            clauses.add(new Clause.OrderAndPage(
                    new Clause.Paging(List.of(), new Expression.Literal(0L, NONE), null), NONE));
            clauses.add(new Clause.Filter(condition, NONE));
        }
        Clause.Paging all = new Clause.Paging(List.of(), null, null);
        Clause.Paging page = shape.limited() ? new Clause.Paging(List.of(), null, parameter(Arguments.LIMIT)) : all;
        if (shape.limited() && shape.yields() == Shape.Yield.COUNT) {
            clauses.add(new Clause.OrderAndPage(page, NONE));
            page = all;
        }
        clauses.add(new Clause.Return(false, false, columns(), List.of(), page, NONE));
        return new Statement.Run(null, new Query(List.of(new Query.Stage(new Query.Block(clauses), List.of()))), NONE);
    }

    private Chain element() {
        String label = shape.pattern() instanceof Shape.Labelled labelled ? labelled.label() : null;
        LabelExpression labels = anyOf(label == null ? List.of() : List.of(label));
        Expression byId = shape.pattern() instanceof Shape.ById ? hasId(subject, Arguments.START) : null;
        if (findsEdges) {
            Chain.Link edge = new Chain.EdgePattern(Chain.Arrow.RIGHT, EDGE, labels, List.of(), byId, null, null, NONE);
            return new Chain(List.of(ANY_VERTEX, ANY_VERTEX), List.of(edge));
        }
        return new Chain(List.of(new Chain.VertexPattern(VERTEX, labels, List.of(), byId, NONE)), List.of());
    }

    private Chain chainOf(Shape.Walk steps) {
        Chain.VertexPattern start = vertex(START, hasId(START, Arguments.START));
        Expression atEnd = steps.toEnd() ? hasId(VERTEX, Arguments.END) : null;
        if (repeat == null) {
            Expression leadsTo = ConditionSyntax.of(steps.end(), VERTEX, Arguments.OF_STEP);
            return new Chain(List.of(start, vertex(VERTEX, both(atEnd, leadsTo))), List.of(edge(steps, null, null)));
        }
        Chain.Quantifier times = quantifier(repeat);
        Expression leadsTo = ConditionSyntax.of(steps.end(), STEP, Arguments.OF_STEP);
        Chain.Link link = edge(steps, null, times);
        if (leadsTo != null && repeat.selector() != Selector.ALL) {
            link = edge(steps, leadsToAsCondition(steps), times);
        } else if (leadsTo != null) {
            Chain step = new Chain(List.of(ANY_VERTEX, vertex(STEP, leadsTo)), List.of(edge(steps, null, null)));
            link = new Chain.Subpath(null, PathPattern.Mode.WALK, step, null, null, null, times, NONE);
        }
        return new Chain(List.of(start, vertex(VERTEX, atEnd)), List.of(link));
    }

    /**
     * The test on each step's end as a condition on its edge, which the plain searches take. In either direction, the
     * near end has passed it or is the start; and a path that visits no vertex twice does not step back to the start.
     */
    private static Expression leadsToAsCondition(Shape.Walk steps) {
        Function<String, Expression> passes =
                end -> ConditionSyntax.of(steps.end(), call(end, EDGE), Arguments.OF_STEP);
        Function<String, Expression> passesOrStarts = end -> new Expression.Logical(
                Expression.Connective.OR, List.of(hasId(call(end, EDGE), Arguments.START), passes.apply(end)), NONE);
        return switch (steps.heading()) {
            case OUT -> passes.apply("target");
            case IN -> passes.apply("source");
            case EITHER ->
                new Expression.Logical(
                        Expression.Connective.AND,
                        List.of(passesOrStarts.apply("source"), passesOrStarts.apply("target")),
                        NONE);
        };
    }

    private List<Clause.Column> columns() {
        Shape.Yield yields = shape.yields();
        if (yields == Shape.Yield.VERTEX && findsEdges) {
            throw refusal("A read of edges has no vertices. Use each edge's source() and target().");
        } else if (yields == Shape.Yield.EDGE && !findsEdges && (walk == null || repeat != null)) {
            throw refusal("Only an expansion has one edge for each result. Use asPaths() for a traversal.");
        }
        return switch (yields) {
            case VERTEX -> List.of(column(VERTEX));
            case EDGE -> List.of(column(EDGE));
            case NEIGHBOUR -> List.of(column(EDGE), column(VERTEX));
            case VISIT -> List.of(column(VERTEX), new Clause.Column(call("path_length", PATH), null, "depth"));
            case PATH -> List.of(column(PATH));
            case ID -> List.of(new Clause.Column(call("element_id", subject), null, "id"));
            case COUNT -> List.of(new Clause.Column(new Expression.CountRows(NONE), null, "count"));
        };
    }

    private static Chain.Quantifier quantifier(Shape.Repeat repeat) {
        if (repeat.min() < 0 || repeat.max() < repeat.min()) {
            throw refusal(
                    "No path has from " + repeat.min() + " to " + repeat.max() + " edges. Give a range from 0 up.");
        } else if (repeat.max() == Read.UNBOUNDED
                && repeat.selector() == Selector.ALL
                && repeat.mode() == PathMode.WALK) {
            throw refusal("Walks without an upper bound may never end. Give one, or another PathMode.");
        }
        return new Chain.Quantifier(repeat.min(), repeat.max(), NONE);
    }

    private static Chain.EdgePattern edge(
            Shape.Walk steps, @Nullable Expression more, Chain.@Nullable Quantifier times) {
        Chain.Arrow arrow =
                switch (steps.heading()) {
                    case OUT -> Chain.Arrow.RIGHT;
                    case IN -> Chain.Arrow.LEFT;
                    case EITHER -> Chain.Arrow.EITHER;
                };
        Expression condition = both(ConditionSyntax.of(steps.edge(), EDGE, Arguments.OF_EDGE), more);
        return new Chain.EdgePattern(arrow, EDGE, anyOf(steps.labels()), List.of(), condition, null, times, NONE);
    }

    private static @Nullable LabelExpression anyOf(List<String> labels) {
        List<LabelExpression> each = labels.stream()
                .<LabelExpression>map(label -> new LabelExpression.Label(exactly(label)))
                .toList();
        return each.isEmpty() ? null : each.size() == 1 ? each.get(0) : new LabelExpression.Or(each);
    }

    private static Chain.VertexPattern vertex(@Nullable Name variable, @Nullable Expression condition) {
        return new Chain.VertexPattern(variable, null, List.of(), condition, NONE);
    }

    private static @Nullable Expression both(@Nullable Expression left, @Nullable Expression right) {
        if (left == null || right == null) {
            return left == null ? right : left;
        }
        return new Expression.Logical(Expression.Connective.AND, List.of(left, right), NONE);
    }

    private static Expression hasId(Name variable, String parameter) {
        return hasId(new Expression.Variable(variable), parameter);
    }

    private static Expression hasId(Expression element, String parameter) {
        Expression id = new Expression.Function("element_id", false, List.of(element), NONE);
        return new Expression.Comparison(id, Expression.Relation.EQUAL, parameter(parameter), NONE);
    }

    private static Expression call(String function, Name variable) {
        return new Expression.Function(function, false, List.of(new Expression.Variable(variable)), NONE);
    }

    private static Expression parameter(String name) {
        return new Expression.Parameter(name, NONE);
    }

    private static Clause.Column column(Name variable) {
        return new Clause.Column(new Expression.Variable(variable), null, variable.text());
    }

    private static CodedException refusal(String problem) {
        return new CodedException(ErrorCode.INVALID_ARGUMENT, problem);
    }
}
