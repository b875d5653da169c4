package dev.pergola.query.bind;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.path.shape.Output;
import dev.pergola.query.path.shape.Restriction;
import dev.pergola.query.path.shape.Shape;
import dev.pergola.query.syntax.Chain;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.PathPattern.Mode;
import dev.pergola.storage.value.ValueKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Declares the variables between the ends of a shape. Within a repetition a variable is one element, and everywhere
 * else the list of those.
 */
final class ShapeVariables {
    /** The whole shape, or one repetition of a quantified link. */
    static final class Level {
        final FlatPath path;

        /** What names mean within it. */
        final Scope scope;

        final Scope around;

        final Output.Within within;
        final boolean repeated;

        /** For each stop; the whole shape's ends are filled in by its binder. */
        final List<Slot> vertices = new ArrayList<>();

        /** For each stop, the number of the edge pattern after it. */
        final List<Integer> patterns = new ArrayList<>();

        /** For each link, its edge or else its repetition. */
        final List<@Nullable Slot> edges = new ArrayList<>();

        final List<@Nullable Level> repetitions = new ArrayList<>();

        /** That elements which share a name are the same. */
        final List<Expr> identities = new ArrayList<>();

        Level(FlatPath path, Scope outer, int depth, int firstPattern) {
            this.path = path;
            this.scope = new Scope(outer);
            this.around = outer;
            this.within = new Output.Within(depth, firstPattern, firstPattern + path.edgePatterns());
            this.repeated = depth > 0;
        }
    }

    final Level whole;
    final List<Output> outputs = new ArrayList<>();
    final List<Restriction> restrictions = new ArrayList<>();

    private final Binding binding;
    private final Scope scope;
    private final MatchVertices shared;
    private final Shape.Totals totals;
    private int patternCount;

    ShapeVariables(FlatPath path, Shape.Totals totals, MatchVertices shared, Binding binding, Scope scope) {
        this.binding = binding;
        this.scope = scope;
        this.shared = shared;
        this.totals = totals;
        this.whole = new Level(path, scope, 0, 0);
        declare(whole);
    }

    int patternCount() {
        return patternCount;
    }

    private void declare(Level level) {
        int links = level.path.links().size();
        for (int i = 0; i <= links; i++) {
            level.patterns.add(patternCount);
            if (level.repeated || (i > 0 && i < links)) {
                level.vertices.add(declareStop(level, i));
            }
            if (i < links) {
                declareLink(level, level.path.links().get(i));
            }
        }
        for (FlatPath.Span span : level.path.spans()) {
            int first = level.patterns.get(span.from());
            int until = level.patterns.get(span.to());
            Name name = span.subpath().variable();
            if (span.subpath().mode() != Mode.WALK) {
                restrictions.add(new Restriction(span.subpath().mode(), first, until, level.within.depth()));
            }
            if (name != null) {
                publish(name, binding.slotFor(name), Output.Kind.PATH, first, until, level);
            }
        }
    }

    private Slot declareStop(Level level, int stop) {
        List<Name> names = MatchVertices.namesIn(List.of(level.path.stops().get(stop)));
        Slot slot = binding.slotFor(names.isEmpty() ? null : names.get(0));
        if (!level.repeated) {
            outputs.add(new Output(slot, Output.Kind.VERTEX, patternCount, patternCount, level.within));
        }
        for (Name name : names) {
            Typed known = level.scope.find(name);
            if (level.repeated && known != null && isOwn(name, level)) {
                level.identities.add(ElementPatterns.same(slot, PathBinder.boundVertex(name, known, false, binding)));
            } else if (!level.repeated && (known != null || shared.inSeveralPaths(name) || namesAnEnd(name))) {
                level.identities.add(ElementPatterns.same(slot, shared.declare(name)));
            } else {
                publish(name, slot, Output.Kind.VERTEX, patternCount, patternCount, level);
                level.scope.put(name.text(), Typed.of(slot, ValueKind.VERTEX));
            }
        }
        return slot;
    }

    private void declareLink(Level level, Chain.Link link) {
        if (link.quantifier() != null) {
            Level repetition =
                    new Level(FlatPath.repetitionOf(link), level.scope, level.within.depth() + 1, patternCount);
            declare(repetition);
            level.edges.add(null);
            level.repetitions.add(repetition);
            return;
        }
        binding.countPart(link.at());
        Name name = ((Chain.EdgePattern) link).variable();
        Slot slot = binding.slotFor(name);
        Typed known = name == null ? null : level.scope.find(name);
        if (name != null && known != null && (!level.repeated || isOwn(name, level))) {
            level.identities.add(ElementPatterns.sameEdge(slot, name, known));
        } else if (name != null) {
            publish(name, slot, Output.Kind.EDGE, patternCount, patternCount + 1, level);
            level.scope.put(name.text(), ElementPatterns.matched(slot));
        }
        if (!level.repeated) {
            outputs.add(new Output(slot, Output.Kind.EDGE, patternCount, patternCount + 1, level.within));
        }
        patternCount++;
        level.edges.add(slot);
        level.repetitions.add(null);
    }

    /** Declares a variable for the rest of the query. */
    private void publish(Name name, Slot slot, Output.Kind kind, int first, int until, Level level) {
        ValueKind one = kind == Output.Kind.EDGE
                ? ValueKind.EDGE
                : kind == Output.Kind.PATH ? ValueKind.PATH : ValueKind.VERTEX;
        if (!level.repeated) {
            scope.declare(name, Typed.of(slot, one));
            if (kind == Output.Kind.PATH) {
                outputs.add(new Output(slot, kind, first, until, level.within));
            }
            return;
        }
        boolean everyEdge = kind == Output.Kind.EDGE && whole.within.until() == 1;
        Slot list = everyEdge ? totals.edges() : binding.slotFor(name);
        scope.declare(name, new Typed(list, ValueKind.LIST, new Typed.EdgeGroup(binding.slotFor(name), one)));
        if (!everyEdge) {
            outputs.add(new Output(list, kind, first, until, level.within));
        }
    }

    @SuppressWarnings("ReferenceEquality") // Asks which declaration is found.
    private static boolean isOwn(Name name, Level repetition) {
        return repetition.scope.find(name) != repetition.around.find(name);
    }

    private boolean namesAnEnd(Name name) {
        List<List<Chain.VertexPattern>> stops = whole.path.stops();
        return MatchVertices.namesIn(stops.subList(stops.size() - 1, stops.size())).stream()
                .anyMatch(end -> Scope.fold(end.text()).equals(Scope.fold(name.text())));
    }
}
