package dev.pergola.naive;

import dev.pergola.query.syntax.Chain;
import dev.pergola.query.syntax.Change;
import dev.pergola.query.syntax.Clause;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.LabelExpression;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.PathPattern;
import dev.pergola.query.syntax.Query;
import dev.pergola.query.syntax.QueryParser;
import dev.pergola.query.syntax.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Runs a query one clause at a time, each on the whole list of rows from the clause before. */
public final class Evaluator {
    /** The query has too many partial matches to list them all in a quick test. */
    public static final class TooMuchWork extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final Graph graph;
    private final Expressions expressions;
    private final Patterns patterns;

    private Evaluator(Graph graph, Map<String, Object> parameters) {
        this.graph = graph;
        this.expressions = new Expressions(parameters, new HashSet<>(), List.of(), this::answer);
        this.patterns = new Patterns(graph, expressions);
    }

    /** Runs one statement, and changes the graph if it writes. */
    public static Expectation run(Graph graph, String text, Map<String, Object> parameters) {
        return new Evaluator(graph, parameters).run(parse(text), Bindings.NONE).result();
    }

    /** The value of a map literal. */
    public static Map<String, Object> constantMap(String literal) {
        Clause.Filter clause = (Clause.Filter)
                parse("FILTER " + literal).stages().get(0).first().clauses().get(0);
        return new Expressions(Map.of(), Set.of(), List.of(), null)
                .entries(((Expression.MapOf) clause.condition()).entries(), Bindings.NONE);
    }

    private static Query parse(String text) {
        return ((Statement.Run) QueryParser.parse(text).get(0).statement()).query();
    }

    /** The rows after some clauses, and what the last RETURN among them gave. */
    private record Outcome(List<Bindings> rows, Expectation result) {}

    private Object answer(Expression.Subquery subquery, Bindings row) {
        Outcome outcome = run(subquery.query(), row);
        return switch (subquery.kind()) {
            case EXISTS -> !outcome.rows().isEmpty();
            case COUNT -> (long) outcome.rows().size();
            case LIST -> throw new IllegalArgumentException("only SQL has one");
            case VALUE ->
                outcome.rows().isEmpty() ? null : outcome.result().rows().get(0).get(0);
        };
    }

    private Outcome run(Query query, Bindings outer) {
        Outcome outcome = new Outcome(List.of(outer), null);
        for (Query.Stage stage : query.stages()) {
            List<Bindings> input = outcome.rows();
            outcome = run(stage.first(), input);
            for (Query.Combination next : stage.rest()) {
                Expectation both = Combinations.combine(
                        outcome.result(), next, run(next.block(), input).result());
                outcome = new Outcome(both.asBindings(), both);
            }
        }
        return outcome;
    }

    private Outcome run(Query.Block block, List<Bindings> rows) {
        Expectation result = new Expectation(List.of(), List.of(), 0, 0);
        for (Clause clause : block.clauses()) {
            if (clause instanceof Clause.Return returned) {
                result = new Projection(returned, expressions).apply(rows);
                rows = result.asBindings();
            } else if (clause instanceof Clause.Merge merge) {
                rows = merge(merge, rows);
            } else if (clause instanceof Clause.Update update) {
                Changes changes = new Changes(graph, expressions);
                rows.forEach(row -> changes.update(update.changes(), row));
                rows = changes.publish(rows);
            } else if (clause instanceof Clause.Delete delete) {
                Changes changes = new Changes(graph, expressions);
                rows.forEach(row -> changes.delete(expressions.values(delete.elements(), row)));
                rows = changes.publish(rows);
            } else {
                noteQuantifiedVariables(clause);
                rows = rows.stream().flatMap(row -> apply(clause, row).stream()).toList();
            }
        }
        return new Outcome(rows, result);
    }

    /** Each row looks in the graph as it was, and if it finds nothing there, among what earlier rows have created. */
    private List<Bindings> merge(Clause.Merge merge, List<Bindings> rows) {
        PathPattern path =
                new PathPattern(null, PathPattern.Selector.ALL, 1, PathPattern.Mode.WALK, merge.chain(), merge.at());
        Clause.Match match = new Clause.Match(false, false, List.of(path), null, merge.at());
        Patterns before = new Patterns(graph.copy(), expressions);
        List<Bindings> merged = new ArrayList<>();
        List<List<Change>> actions = new ArrayList<>();
        for (Bindings row : rows) {
            List<Bindings> old = before.match(match, row);
            List<Bindings> found = old.isEmpty() ? patterns.match(match, row) : old;
            for (Bindings each : found.isEmpty() ? List.of(insert(merge.chain(), row)) : found) {
                merged.add(each);
                actions.add(old.isEmpty() ? merge.onCreate() : merge.onMatch());
            }
        }
        Changes changes = new Changes(graph, expressions);
        for (int i = 0; i < merged.size(); i++) {
            changes.update(actions.get(i), merged.get(i));
        }
        return changes.publish(merged);
    }

    private static Bindings withNulls(Clause.Match match, Bindings row) {
        List<Name> names = new ArrayList<>();
        for (PathPattern path : match.paths()) {
            names.add(path.variable());
            path.chain().vertices().forEach(vertex -> names.add(vertex.variable()));
            path.chain().links().forEach(link -> names.add(((Chain.EdgePattern) link).variable()));
        }
        for (Name name : names) {
            row = row.has(name) ? row : row.with(name, null);
        }
        return row;
    }

    private void noteQuantifiedVariables(Clause clause) {
        if (clause instanceof Clause.Match match) {
            for (PathPattern path : match.paths()) {
                for (Chain.Link link : path.chain().links()) {
                    if (link instanceof Chain.EdgePattern edge
                            && edge.quantifier() != null
                            && edge.variable() != null) {
                        expressions.quantified().add(edge.variable().text());
                    }
                }
            }
        }
    }

    private List<Bindings> apply(Clause clause, Bindings row) {
        if (clause instanceof Clause.Match match) {
            List<Bindings> matches = patterns.match(match, row);
            return matches.isEmpty() && match.optional() ? List.of(withNulls(match, row)) : matches;
        } else if (clause instanceof Clause.InlineCall call) {
            return join(row, run(call.query(), row).result(), call.optional());
        } else if (clause instanceof Clause.For loop) {
            List<Bindings> rows = new ArrayList<>();
            for (Object item : (List<?>) expressions.value(loop.list(), row)) {
                rows.add(
                        row.with(loop.variable(), item).with(loop.counter(), (long) loop.counterStart() + rows.size()));
            }
            return rows;
        } else if (clause instanceof Clause.Filter filter) {
            return expressions.holds(filter.condition(), row) ? List.of(row) : List.of();
        } else if (clause instanceof Clause.Let let) {
            Bindings result = row;
            for (Clause.Binding binding : let.bindings()) {
                result = result.with(binding.variable(), expressions.value(binding.value(), result));
            }
            return List.of(result);
        } else if (clause instanceof Clause.Insert insert) {
            Bindings result = row;
            for (Chain chain : insert.chains()) {
                result = insert(chain, result);
            }
            return List.of(result);
        }
        throw new UnsupportedOperationException(clause.toString());
    }

    private static List<Bindings> join(Bindings row, Expectation result, boolean optional) {
        List<Bindings> joined = new ArrayList<>();
        for (int i = 0; i < Math.max(result.rows().size(), optional ? 1 : 0); i++) {
            Map<String, Object> values = new HashMap<>(row.values());
            for (int column = 0; column < result.columns().size(); column++) {
                values.put(
                        result.columns().get(column),
                        result.rows().isEmpty() ? null : result.rows().get(i).get(column));
            }
            joined.add(new Bindings(values));
        }
        return joined;
    }

    private Bindings insert(Chain chain, Bindings row) {
        List<Graph.Node> nodes = new ArrayList<>();
        for (Chain.VertexPattern vertex : chain.vertices()) {
            Graph.Node node = row.has(vertex.variable())
                    ? (Graph.Node) row.get(vertex.variable())
                    : graph.addNode(labels(vertex.labels()), stored(vertex.properties(), row));
            row = row.with(vertex.variable(), node);
            nodes.add(node);
        }
        for (int i = 0; i < chain.links().size(); i++) {
            Chain.EdgePattern edge = (Chain.EdgePattern) chain.links().get(i);
            int source = edge.arrow() == Chain.Arrow.RIGHT ? i : i + 1;
            int target = edge.arrow() == Chain.Arrow.RIGHT ? i + 1 : i;
            String label = labels(edge.labels()).iterator().next();
            Graph.Arc arc = graph.addArc(nodes.get(source), label, nodes.get(target), stored(edge.properties(), row));
            row = row.with(edge.variable(), arc);
        }
        return row;
    }

    private Map<String, Object> stored(List<Expression.Entry> entries, Bindings row) {
        Map<String, Object> properties = expressions.entries(entries, row);
        properties.values().removeIf(Objects::isNull);
        return properties;
    }

    private static Set<String> labels(LabelExpression labels) {
        Set<String> names = new HashSet<>();
        if (labels instanceof LabelExpression.Label label) {
            names.add(label.name().text());
        } else if (labels instanceof LabelExpression.And all) {
            all.operands().forEach(operand -> names.addAll(labels(operand)));
        }
        return names;
    }
}
