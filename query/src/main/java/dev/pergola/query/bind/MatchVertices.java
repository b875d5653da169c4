package dev.pergola.query.bind;

import dev.pergola.query.expr.Slot;
import dev.pergola.query.syntax.Chain;
import dev.pergola.query.syntax.Name;
import dev.pergola.storage.value.ValueKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The vertices of one {@code MATCH} that the planner may bind in any order. */
final class MatchVertices {
    final List<Slot> fresh = new ArrayList<>();

    private final Binding binding;
    private final Scope scope;
    private final int firstSlot;

    /** In how many paths each name stands for a single vertex. */
    private final Map<String, Integer> uses = new HashMap<>();

    MatchVertices(List<FlatPath> paths, Binding binding, Scope scope) {
        this.binding = binding;
        this.scope = scope;
        this.firstSlot = binding.nextSlot();
        for (FlatPath path : paths) {
            namesIn(path.stops()).stream()
                    .map(name -> Scope.fold(name.text()))
                    .distinct()
                    .forEach(name -> uses.merge(name, 1, Integer::sum));
        }
    }

    static List<Name> namesIn(List<List<Chain.VertexPattern>> stops) {
        List<Name> names = new ArrayList<>();
        for (List<Chain.VertexPattern> stop : stops) {
            for (Chain.VertexPattern vertex : stop) {
                if (vertex.variable() != null) {
                    names.add(vertex.variable());
                }
            }
        }
        return names;
    }

    boolean inSeveralPaths(Name name) {
        return uses.getOrDefault(Scope.fold(name.text()), 0) > 1;
    }

    boolean ofThisClause(Slot slot) {
        return slot.source() >= firstSlot;
    }

    /** The slot of a vertex, which is declared here unless it has been before. */
    Slot declare(@Nullable Name name) {
        Typed known = name == null ? null : scope.find(name);
        Slot slot;
        if (name != null && known != null) {
            slot = PathBinder.boundVertex(name, known, false, binding);
        } else {
            slot = binding.slotFor(name);
            fresh.add(slot);
        }
        if (name != null && (known == null || known.kind() == null)) {
            scope.replace(name, Typed.of(slot, ValueKind.VERTEX));
        }
        return slot;
    }
}
