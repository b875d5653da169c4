package dev.pergola.naive;

import dev.pergola.naive.Graph.Arc;
import dev.pergola.naive.Graph.Element;
import dev.pergola.naive.Graph.Node;
import dev.pergola.naive.Graph.Walk;
import dev.pergola.query.syntax.Chain;
import dev.pergola.query.syntax.Chain.Arrow;
import dev.pergola.query.syntax.Chain.EdgePattern;
import dev.pergola.query.syntax.Chain.VertexPattern;
import dev.pergola.query.syntax.Clause;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.LabelExpression;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.PathPattern;
import dev.pergola.query.syntax.PathPattern.Selector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Matches patterns from left to right, by trying every vertex and every edge. */
final class Patterns {
    private static final int MOST_STEPS = 20_000;

    /** A large graph may take more. */
    private static final int MOST_STEPS_PER_EDGE = 60;

    private record Match(Bindings row, Walk walk) {}

    private final Graph graph;
    private final Expressions expressions;
    private int steps;

    Patterns(Graph graph, Expressions expressions) {
        this.graph = graph;
        this.expressions = expressions;
    }

    List<Bindings> match(Clause.Match clause, Bindings input) {
        if (Shapes.areIn(clause)) {
            return new Shapes(graph, expressions, this).match(clause, input);
        }
        List<Bindings> rows = List.of(input);
        for (PathPattern path : clause.paths()) {
            rows = rows.stream().flatMap(row -> match(path, row).stream()).toList();
        }
        return rows.stream()
                .filter(row -> expressions.holds(clause.where(), row))
                .toList();
    }

    private List<Bindings> match(PathPattern path, Bindings input) {
        Chain chain = path.chain();
        List<Match> matches = graph.nodes().stream()
                .map(node -> new Match(input, new Walk(List.of(node), List.of())))
                .toList();
        matches = endingAt(chain.vertices().get(0), matches);
        for (int i = 0; i < chain.links().size(); i++) {
            EdgePattern edge = (EdgePattern) chain.links().get(i);
            List<Match> longer = new ArrayList<>();
            for (Match match : matches) {
                longer.addAll(edge.quantifier() == null ? step(edge, match) : repeat(edge, match, path.selector()));
            }
            matches = endingAt(chain.vertices().get(i + 1), longer);
        }
        return select(path.selector(), matches).stream()
                .map(match -> match.row().with(path.variable(), match.walk()))
                .toList();
    }

    private List<Match> endingAt(VertexPattern pattern, List<Match> matches) {
        List<Match> kept = new ArrayList<>();
        for (Match match : matches) {
            Node end = match.walk().end();
            Bindings row =
                    bind(match.row(), end, pattern.variable(), pattern.labels(), pattern.properties(), pattern.where());
            if (row != null) {
                keep(kept, new Match(row, match.walk()));
            }
        }
        return kept;
    }

    private List<Match> step(EdgePattern pattern, Match match) {
        List<Match> longer = new ArrayList<>();
        int from = match.walk().end().number();
        for (Arc arc : graph.arcs()) {
            boolean forwards = pattern.arrow() != Arrow.LEFT && arc.source().number() == from;
            boolean backwards = pattern.arrow() != Arrow.RIGHT && arc.target().number() == from;
            Bindings row = forwards || backwards
                    ? bind(
                            match.row(),
                            arc,
                            pattern.variable(),
                            pattern.labels(),
                            pattern.properties(),
                            pattern.where())
                    : null;
            if (row != null) {
                keep(longer, new Match(row, match.walk().then(arc, forwards ? arc.target() : arc.source())));
            }
        }
        return longer;
    }

    /** Under a selector, a walk is dropped if a shorter one that is long enough has ended at the same vertex. */
    private List<Match> repeat(EdgePattern pattern, Match start, Selector selector) {
        List<Match> found = new ArrayList<>();
        Set<Integer> reached = new HashSet<>();
        List<Walk> walks = List.of(start.walk());
        for (int length = 0; !walks.isEmpty(); length++) {
            List<Walk> longer = new ArrayList<>();
            for (Walk walk : walks) {
                if (length >= pattern.quantifier().min()) {
                    List<Arc> taken = walk.arcs()
                            .subList(walk.arcs().size() - length, walk.arcs().size());
                    found.add(new Match(start.row().with(pattern.variable(), taken), walk));
                    reached.add(walk.end().number());
                }
                if (length < pattern.quantifier().max()) {
                    step(pattern, new Match(start.row(), walk)).forEach(next -> longer.add(next.walk()));
                }
            }
            longer.removeIf(walk ->
                    selector != Selector.ALL && reached.contains(walk.end().number()));
            walks = longer;
        }
        return found;
    }

    private static List<Match> select(Selector selector, List<Match> matches) {
        if (selector == Selector.ALL) {
            return matches;
        }
        Map<List<Integer>, List<Match>> byEnds = new HashMap<>();
        for (Match match : matches) {
            List<Integer> ends = List.of(
                    match.walk().nodes().get(0).number(), match.walk().end().number());
            byEnds.computeIfAbsent(ends, key -> new ArrayList<>()).add(match);
        }
        List<Match> selected = new ArrayList<>();
        for (List<Match> rivals : byEnds.values()) {
            rivals.sort(Comparator.comparingInt(match -> match.walk().arcs().size()));
            int shortest = rivals.get(0).walk().arcs().size();
            switch (selector) {
                case ANY, ANY_SHORTEST -> selected.add(rivals.get(0));
                case ALL_SHORTEST ->
                    rivals.stream()
                            .filter(match -> match.walk().arcs().size() == shortest)
                            .forEach(selected::add);
                default -> throw new UnsupportedOperationException(selector.name());
            }
        }
        return selected;
    }

    /** The row with the element bound, or null if the element does not fit. */
    Bindings bind(
            Bindings row,
            Element element,
            Name variable,
            LabelExpression labels,
            List<Expression.Entry> properties,
            Expression where) {
        if ((row.has(variable) && Ordering.compare(row.get(variable), element) != 0) || !fits(element, labels)) {
            return null;
        }
        Bindings bound = row.with(variable, element);
        for (Expression.Entry entry : properties) {
            Object stored = element.properties().get(entry.key().text());
            Object wanted = expressions.value(entry.value(), bound);
            if (!Objects.equals(Ordering.test(stored, Expression.Relation.EQUAL, wanted), true)) {
                return null;
            }
        }
        return expressions.holds(where, bound) ? bound : null;
    }

    static boolean fits(Element element, LabelExpression labels) {
        if (labels instanceof LabelExpression.Label label) {
            return element.labels().contains(label.name().text());
        } else if (labels instanceof LabelExpression.And all) {
            return all.operands().stream().allMatch(operand -> fits(element, operand));
        } else if (labels instanceof LabelExpression.Or any) {
            return any.operands().stream().anyMatch(operand -> fits(element, operand));
        } else if (labels instanceof LabelExpression.Not not) {
            return !fits(element, not.operand());
        }
        return labels == null || !element.labels().isEmpty();
    }

    private void keep(List<Match> matches, Match match) {
        if (++steps > Math.max(MOST_STEPS, MOST_STEPS_PER_EDGE * graph.arcs().size())) {
            throw new Evaluator.TooMuchWork();
        }
        matches.add(match);
    }
}
