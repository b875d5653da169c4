package dev.pergola.query.bind;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Hop;
import dev.pergola.query.plan.Step;
import dev.pergola.query.syntax.Clause;
import dev.pergola.query.syntax.PathPattern;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Binds a {@code MATCH}. Its paths become one pattern for the planner, except for a path with a selector that one
 * search cannot serve. That is matched after the others, with a shortest path for each of its quantified edges, and the
 * shortest of those combinations is kept for each pair of ends.
 */
final class MatchBinder {
    private final Binding binding;
    private final List<Slot> newVertices = new ArrayList<>();

    /** The slots of this clause that the steps so far do not define. */
    private final Set<Integer> unbound = new HashSet<>();

    /** Conditions that have no place yet. */
    private final List<Expr> waiting = new ArrayList<>();

    private MatchBinder(Binding binding) {
        this.binding = binding;
    }

    static void bind(Clause.Match match, Binding binding, Scope scope) {
        if (match.differentEdges()) {
            throw Refusals.unsupported(match.at(), "DIFFERENT EDGES");
        }
        new MatchBinder(binding).bind(match, scope);
    }

    private void bind(Clause.Match match, Scope scope) {
        List<PathBinder> paths = new ArrayList<>();
        for (PathPattern pattern : match.paths()) {
            PathBinder path = new PathBinder(pattern, binding, scope);
            path.declare(newVertices);
            paths.add(path);
        }
        paths.forEach(PathBinder::bindConditions);
        newVertices.forEach(vertex -> unbound.add(vertex.index()));
        paths.forEach(path -> path.hops.forEach(hop -> hop.ownSlots().forEach(slot -> unbound.add(slot.index()))));
        paths.stream().filter(PathBinder::selective).forEach(path -> checkSelective(path, paths));

        List<PathBinder> together =
                paths.stream().filter(path -> !needsChoice(path)).toList();
        together.forEach(path -> waiting.addAll(path.conditions));
        if (match.where() != null) {
            new ExpressionBinder(binding, scope).addConjuncts(match.where(), waiting);
        }
        if (!together.isEmpty()) {
            addPattern(together, List.of(), Set.of());
        }
        paths.stream().filter(MatchBinder::needsChoice).forEach(this::addWithChoice);
        if (!waiting.isEmpty()) {
            binding.addFilter(List.copyOf(waiting), match.at());
        }
    }

    private static boolean needsChoice(PathBinder path) {
        return path.selective() && (path.hops.size() > 1 || path.hops.get(0).repeat() == null);
    }

    /** The choice of a path must not depend on other paths of the clause, nor on whole lists of its own edges. */
    private void checkSelective(PathBinder path, List<PathBinder> paths) {
        Set<Integer> interior = interiorOf(path);
        for (PathBinder other : paths) {
            if (other != path && other.vertices.stream().anyMatch(vertex -> interior.contains(vertex.index()))) {
                throw Refusals.meaningless(
                        other.pattern.at(),
                        "A path with a selector shares only its two ends with the other paths of its MATCH. Put this"
                                + " path in a MATCH after it.");
            }
        }
        Set<Integer> readable = new HashSet<>();
        path.vertices.forEach(vertex -> readable.add(vertex.index()));
        List<Expr> conditions = new ArrayList<>(path.conditions);
        for (Hop hop : path.hops) {
            readable.add(hop.edges().edge().index());
            conditions.addAll(hop.edges().conditions());
        }
        for (Slot slot : Expr.slotsOf(conditions)) {
            if (unbound.contains(slot.source()) && !readable.contains(slot.source())) {
                throw Refusals.meaningless(
                        path.pattern.at(),
                        "A condition inside a path with a selector cannot read " + slot + ". It may read the path's"
                                + " single vertices and edges, and the variables of earlier clauses.");
            }
        }
    }

    private void addWithChoice(PathBinder path) {
        Slot row = binding.slot("row");
        Slot length = binding.slot("length");
        binding.steps.add(new Step.NumberRows(row));
        addPattern(List.of(path), path.conditions, interiorOf(path));
        binding.steps.add(new Step.Project(List.of(length), List.of(path.length())));
        binding.steps.add(new Step.Sort(List.of(new Step.SortKey(length, false, false)), null, List.of()));
        binding.steps.add(
                new Step.Distinct(List.of(row, path.vertices.get(0), path.vertices.get(path.vertices.size() - 1))));
    }

    /** Adds a pattern with its own conditions, and those of the waiting ones that read no slot that is held back. */
    private void addPattern(List<PathBinder> paths, List<Expr> own, Set<Integer> heldBack) {
        List<Slot> vertices = new ArrayList<>();
        List<Hop> hops = new ArrayList<>();
        for (PathBinder path : paths) {
            path.vertices.stream()
                    .filter(vertex -> unbound.remove(vertex.index()))
                    .forEach(vertices::add);
            path.hops.forEach(hop -> hop.ownSlots().forEach(slot -> unbound.remove(slot.index())));
            hops.addAll(path.hops);
        }
        for (Hop hop : hops) {
            if (reads(hop.edges().conditions(), unbound)) {
                throw Refusals.meaningless(
                        paths.get(0).pattern.at(),
                        "A quantified edge reads a variable of a path with a selector. Put it in a MATCH after that.");
            }
        }
        List<Expr> conditions = new ArrayList<>(own);
        List<Expr> later = new ArrayList<>();
        for (Expr condition : waiting) {
            boolean waits = reads(List.of(condition), unbound) || reads(List.of(condition), heldBack);
            (waits ? later : conditions).add(condition);
        }
        waiting.clear();
        waiting.addAll(later);
        binding.addPattern(
                new Step.Match(vertices, hops, conditions, paths.get(0).pattern.at()));
    }

    /** The slots that a path defines between its two ends. */
    private Set<Integer> interiorOf(PathBinder path) {
        Set<Integer> interior = new HashSet<>();
        path.vertices.stream().filter(newVertices::contains).forEach(vertex -> interior.add(vertex.index()));
        path.hops.forEach(hop -> hop.ownSlots().forEach(slot -> interior.add(slot.index())));
        interior.remove(path.vertices.get(0).index());
        interior.remove(path.vertices.get(path.vertices.size() - 1).index());
        return interior;
    }

    private static boolean reads(List<Expr> expressions, Set<Integer> slots) {
        return !slots.isEmpty() && Expr.slotsOf(expressions).stream().anyMatch(slot -> slots.contains(slot.source()));
    }
}
