package dev.pergola.naive;

import dev.pergola.query.syntax.Chain;
import dev.pergola.query.syntax.Clause;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.LabelExpression;
import dev.pergola.query.syntax.PathPattern;
import dev.pergola.query.syntax.Query;
import dev.pergola.query.syntax.QueryParser;
import dev.pergola.query.syntax.Statement;
import java.util.ArrayList;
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
        this.expressions = new Expressions(parameters, new HashSet<>(), List.of());
        this.patterns = new Patterns(graph, expressions);
    }

    /** Runs one statement, and changes the graph if it writes. */
    public static Expectation run(Graph graph, String text, Map<String, Object> parameters) {
        return new Evaluator(graph, parameters).run(clauses(text));
    }

    /** The value of a map literal. */
    public static Map<String, Object> constantMap(String literal) {
        Clause.Filter clause = (Clause.Filter) clauses("FILTER " + literal).get(0);
        return new Expressions(Map.of(), Set.of(), List.of())
                .entries(((Expression.MapOf) clause.condition()).entries(), Bindings.NONE);
    }

    private static List<Clause> clauses(String text) {
        Query query = ((Statement.Run) QueryParser.parse(text).get(0).statement()).query();
        if (query.stages().stream().anyMatch(stage -> !stage.rest().isEmpty())) {
            throw new UnsupportedOperationException(text);
        }
        return query.stages().stream()
                .flatMap(stage -> stage.first().clauses().stream())
                .toList();
    }

    private Expectation run(List<Clause> clauses) {
        List<Bindings> rows = List.of(Bindings.NONE);
        Expectation result = new Expectation(List.of(), List.of(), 0, 0);
        for (Clause clause : clauses) {
            if (clause instanceof Clause.Return returned) {
                result = new Projection(returned, expressions).apply(rows);
                rows = result.asBindings();
            } else {
                noteQuantifiedVariables(clause);
                rows = rows.stream().flatMap(row -> apply(clause, row).stream()).toList();
            }
        }
        return result;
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
            return patterns.match(match, row);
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
