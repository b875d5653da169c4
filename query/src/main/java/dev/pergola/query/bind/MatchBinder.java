package dev.pergola.query.bind;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.path.shape.Shape;
import dev.pergola.query.plan.Hop;
import dev.pergola.query.plan.Step;
import dev.pergola.query.syntax.Clause;
import dev.pergola.query.syntax.Name;
import java.util.ArrayList;
import java.util.List;

/** Binds a {@code MATCH}. Its paths become one pattern for the planner. */
final class MatchBinder {
    private MatchBinder() {}

    static void bind(Clause.Match match, Binding binding, Scope scope) {
        List<FlatPath> chains =
                match.paths().stream().map(path -> FlatPath.of(path.chain())).toList();
        MatchVertices vertices = new MatchVertices(chains, binding, scope);
        List<PathBinder> paths = new ArrayList<>();
        for (int i = 0; i < chains.size(); i++) {
            PathBinder path = new PathBinder(
                    match.paths().get(i), chains.get(i), match.differentEdges(), vertices, binding, scope);
            path.declare();
            paths.add(path);
        }
        List<Expr> conditions = new ArrayList<>();
        for (PathBinder path : paths) {
            path.bindConditions();
            conditions.addAll(path.conditions);
        }
        if (match.differentEdges()) {
            Differences.addEdges(
                    paths.stream().flatMap(path -> path.hops.stream()).toList(), conditions);
        }
        conditions.addAll(ElementPatterns.conjuncts(match.where(), binding, scope));
        List<Hop> hops = new ArrayList<>();
        for (PathBinder path : paths) {
            if (path.selective()) {
                checkSelective(path, vertices, scope);
                hops.add(withEndTests(path.hops.get(0), conditions, vertices));
            } else {
                hops.addAll(path.hops);
            }
        }
        binding.addPattern(new Step.Match(
                vertices.fresh, hops, conditions, match.paths().get(0).at()));
        if (hops.stream()
                .anyMatch(hop -> hop.shape() != null && hop.shape().legs().size() > 1)) {
            // Keeps the next pattern apart: it must not bind a vertex between two legs before the search that owns it.
            binding.steps.add(new Step.Project(List.of(), List.of()));
        }
    }

    /** The choice of a path must not depend on the other paths of the clause. */
    private static void checkSelective(PathBinder path, MatchVertices vertices, Scope scope) {
        for (Name name : MatchVertices.namesIn(path.path.stops())) {
            Slot vertex = (Slot) scope.get(name).expr();
            if (vertices.inSeveralPaths(name) && vertices.ofThisClause(vertex) && !path.vertices.contains(vertex)) {
                throw Refusals.meaningless(
                        name.at(),
                        "A path with a selector shares only its two ends with the other paths of its MATCH. Put the"
                                + " others in a MATCH after it.");
            }
        }
        for (Slot slot : path.hops.get(0).outerSlots()) {
            if (vertices.ofThisClause(slot) && !path.vertices.contains(slot)) {
                throw Refusals.meaningless(
                        path.pattern.at(),
                        "A condition inside a path with a selector cannot read " + slot + ". It may read the path's"
                                + " own variables, and those of earlier clauses.");
            }
        }
    }

    /** Choosing paths to an end may be hard, or an error. So the search is told which ends the clause rejects. */
    private static Hop withEndTests(Hop hop, List<Expr> conditions, MatchVertices vertices) {
        Shape shape = hop.shape();
        if (shape == null) {
            return hop;
        }
        List<Slot> ends = List.of(hop.from(), hop.to());
        List<Expr> tests = conditions.stream()
                .filter(condition -> {
                    List<Slot> own = Expr.slotsOf(List.of(condition)).stream()
                            .filter(vertices::ofThisClause)
                            .toList();
                    return !condition.varies() && !own.isEmpty() && ends.containsAll(own);
                })
                .toList();
        return Hop.of(shape.withEndTests(tests), hop.text());
    }
}
