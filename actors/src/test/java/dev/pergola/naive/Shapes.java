package dev.pergola.naive;

import dev.pergola.naive.Graph.Arc;
import dev.pergola.naive.Graph.Node;
import dev.pergola.naive.Graph.Walk;
import dev.pergola.query.syntax.Chain;
import dev.pergola.query.syntax.Chain.Arrow;
import dev.pergola.query.syntax.Chain.EdgePattern;
import dev.pergola.query.syntax.Chain.Subpath;
import dev.pergola.query.syntax.Clause;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.PathPattern;
import dev.pergola.query.syntax.PathPattern.Mode;
import dev.pergola.query.syntax.PathPattern.Selector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Matches paths with modes, subpaths and any selector: it lists every match, and then selects. */
final class Shapes {
    private static final int MOST_STEPS = 30_000;

    /** A mode, and the length of the walk where it starts to apply. */
    private record Rule(Mode mode, int from) {}

    private record Match(Bindings row, Walk walk, double cost) {
        Match with(Bindings newRow) {
            return new Match(newRow, walk, cost);
        }
    }

    private final Graph graph;
    private final Expressions expressions;
    private final Patterns elements;
    private int steps;
    private int wanted;

    Shapes(Graph graph, Expressions expressions, Patterns elements) {
        this.graph = graph;
        this.expressions = expressions;
        this.elements = elements;
    }

    /** Whether the clause has more than walks over edges, of which all or the shortest are kept. */
    static boolean areIn(Clause.Match clause) {
        return clause.differentEdges()
                || clause.paths().stream()
                        .anyMatch(path -> path.mode() != Mode.WALK
                                || path.count() > 1
                                || path.selector().compareTo(Selector.ALL_SHORTEST) > 0
                                || path.chain().links().stream().anyMatch(Subpath.class::isInstance));
    }

    List<Bindings> match(Clause.Match clause, Bindings input) {
        List<Bindings> rows = new ArrayList<>();
        match(clause, 0, input, List.of(), rows);
        return rows;
    }

    private void match(Clause.Match clause, int position, Bindings row, List<Integer> arcs, List<Bindings> rows) {
        if (position == clause.paths().size()) {
            if ((!clause.differentEdges() || distinct(arcs)) && expressions.holds(clause.where(), row)) {
                rows.add(row);
            }
            return;
        }
        PathPattern path = clause.paths().get(position);
        List<Rule> rules =
                List.of(new Rule(path.mode(), 0), new Rule(clause.differentEdges() ? Mode.TRAIL : Mode.WALK, 0));
        wanted = path.count();
        List<Match> starts = graph.nodes().stream()
                .map(node -> new Match(row, new Walk(List.of(node), List.of()), 0))
                .toList();
        for (Match match : select(path, follow(path.chain(), starts, rules))) {
            List<Integer> used = new ArrayList<>(arcs);
            match.walk.arcs().forEach(arc -> used.add(arc.number()));
            Map<String, Object> values =
                    new HashMap<>(match.row.with(path.variable(), match.walk).values());
            if (path.variable() != null) {
                values.put("cost of " + path.variable().text(), match.cost);
            }
            match(clause, position + 1, new Bindings(values), used, rows);
        }
    }

    private List<Match> follow(Chain chain, List<Match> starts, List<Rule> rules) {
        List<Match> matches = endingAt(chain.vertices().get(0), starts);
        for (int i = 0; i < chain.links().size(); i++) {
            Chain.Link link = chain.links().get(i);
            List<Match> longer = new ArrayList<>();
            for (Match match : matches) {
                if (link.quantifier() == null) {
                    longer.addAll(once(link, match, rules));
                } else {
                    repeat(
                            link,
                            match.row,
                            match,
                            List.of(),
                            List.of(match.walk.end().number()),
                            rules,
                            longer);
                }
            }
            matches = endingAt(chain.vertices().get(i + 1), longer);
        }
        return matches;
    }

    private List<Match> endingAt(Chain.VertexPattern pattern, List<Match> matches) {
        return matches.stream()
                .map(match -> match.with(elements.bind(
                        match.row,
                        match.walk.end(),
                        pattern.variable(),
                        pattern.labels(),
                        pattern.properties(),
                        pattern.where())))
                .filter(match -> match.row != null)
                .toList();
    }

    /** A walk that nothing else ends is not among the k best if it stops at one vertex more than k times. */
    private void repeat(
            Chain.Link link,
            Bindings before,
            Match match,
            List<Bindings> done,
            List<Integer> stops,
            List<Rule> rules,
            List<Match> found) {
        Chain.Quantifier quantifier = link.quantifier();
        if (done.size() >= quantifier.min()) {
            boolean endless = !quantifier.bounded() && rules.stream().allMatch(rule -> rule.mode == Mode.WALK);
            if (endless
                    && Collections.frequency(stops.subList(quantifier.min(), stops.size()), stops.get(done.size()))
                            > wanted) {
                return;
            }
            Bindings row = before;
            for (Name name : variablesOf(link)) {
                expressions.quantified().add(name.text());
                row = row.with(
                        name,
                        done.stream()
                                .flatMap(each -> each.get(name) instanceof List<?> inner
                                        ? inner.stream()
                                        : Stream.of(each.get(name)))
                                .toList());
            }
            found.add(match.with(row));
        }
        if (done.size() < quantifier.max()) {
            for (Match next : once(link, match.with(before), rules)) {
                repeat(
                        link,
                        before,
                        next,
                        plus(done, next.row),
                        plus(stops, next.walk.end().number()),
                        rules,
                        found);
            }
        }
    }

    private List<Match> once(Chain.Link link, Match start, List<Rule> rules) {
        List<Match> longer = new ArrayList<>();
        if (link instanceof Subpath subpath) {
            int from = start.walk.arcs().size();
            for (Match match : follow(subpath.chain(), List.of(start), plus(rules, new Rule(subpath.mode(), from)))) {
                Bindings row = match.row.with(subpath.variable(), after(match.walk, from));
                if (expressions.holds(subpath.where(), row)) {
                    longer.add(new Match(row, match.walk, match.cost + cost(subpath.cost(), row)));
                }
            }
            return longer;
        }
        EdgePattern edge = (EdgePattern) link;
        int near = start.walk.end().number();
        for (Arc arc : graph.arcs()) {
            boolean forwards = edge.arrow() != Arrow.LEFT && arc.source().number() == near;
            if (forwards || (edge.arrow() != Arrow.RIGHT && arc.target().number() == near)) {
                if (++steps > MOST_STEPS) {
                    throw new Evaluator.TooMuchWork();
                }
                Bindings row =
                        elements.bind(start.row, arc, edge.variable(), edge.labels(), edge.properties(), edge.where());
                Walk walk = start.walk.then(arc, forwards ? arc.target() : arc.source());
                if (row != null && rules.stream().allMatch(rule -> obeys(after(walk, rule.from), rule.mode))) {
                    longer.add(new Match(row, walk, start.cost + cost(edge.cost(), row)));
                }
            }
        }
        return longer;
    }

    private double cost(Expression cost, Bindings row) {
        return cost == null ? 0 : ((Number) expressions.value(cost, row)).doubleValue();
    }

    private static List<Match> select(PathPattern path, List<Match> matches) {
        Selector selector = path.selector();
        if (selector == Selector.ALL) {
            return matches;
        }
        boolean byCost = selector == Selector.ANY_CHEAPEST || selector == Selector.ALL_CHEAPEST;
        boolean ties = List.of(Selector.ALL_SHORTEST, Selector.SHORTEST_GROUPS, Selector.ALL_CHEAPEST)
                .contains(selector);
        ToDoubleFunction<Match> measure =
                match -> byCost ? match.cost : match.walk.arcs().size();
        Map<List<Integer>, List<Match>> byEnds = new LinkedHashMap<>();
        for (Match match : matches) {
            List<Integer> ends =
                    List.of(match.walk.nodes().get(0).number(), match.walk.end().number());
            byEnds.computeIfAbsent(ends, key -> new ArrayList<>()).add(match);
        }
        List<Match> selected = new ArrayList<>();
        for (List<Match> rivals : byEnds.values()) {
            rivals.sort(Comparator.comparingDouble(measure));
            double worst = rivals.stream()
                    .mapToDouble(measure)
                    .distinct()
                    .limit(path.count())
                    .max()
                    .orElseThrow();
            rivals.stream()
                    .filter(match -> measure.applyAsDouble(match) <= worst)
                    .limit(ties ? rivals.size() : path.count())
                    .forEach(selected::add);
        }
        return selected;
    }

    private static boolean obeys(Walk walk, Mode mode) {
        List<Integer> nodes = walk.nodes().stream().map(Node::number).toList();
        return switch (mode) {
            case WALK -> true;
            case TRAIL -> distinct(walk.arcs().stream().map(Arc::number).toList());
            case ACYCLIC -> distinct(nodes);
            case SIMPLE -> distinct(nodes.subList(1, nodes.size())) && distinct(nodes.subList(0, nodes.size() - 1));
        };
    }

    private static List<Name> variablesOf(Chain.Link link) {
        List<Name> names = new ArrayList<>();
        if (link instanceof Subpath subpath) {
            names.add(subpath.variable());
            subpath.chain().vertices().forEach(vertex -> names.add(vertex.variable()));
            subpath.chain().links().forEach(inner -> names.addAll(variablesOf(inner)));
        } else {
            names.add(((EdgePattern) link).variable());
        }
        names.removeIf(name -> name == null);
        return names;
    }

    private static Walk after(Walk walk, int from) {
        return new Walk(
                walk.nodes().subList(from, walk.nodes().size()),
                walk.arcs().subList(from, walk.arcs().size()));
    }

    private static boolean distinct(List<Integer> numbers) {
        return new HashSet<>(numbers).size() == numbers.size();
    }

    private static <T> List<T> plus(List<T> items, T item) {
        List<T> more = new ArrayList<>(items);
        more.add(item);
        return more;
    }
}
