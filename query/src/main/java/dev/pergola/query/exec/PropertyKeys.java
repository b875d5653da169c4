package dev.pergola.query.exec;

import dev.pergola.query.expr.Execution;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.Schema;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the properties that the keys of a map name, and adds those that the graph lacks. A key ignores case as an
 * unquoted name does, but two keys of one map never name one property.
 */
final class PropertyKeys {
    interface Sink {
        void put(int property, @Nullable Object value);
    }

    private final Execution run;

    /** The reader's schema with the names added since; a clause must not ask for a new reader before its end. */
    private @Nullable Schema schema;

    PropertyKeys(Execution run) {
        this.run = run;
    }

    void forEach(Map<?, ?> map, Position at, Sink sink) {
        Schema known = schema == null ? run.graph().schema() : schema;
        NameTable names = known.properties();
        IntSet taken = new IntOpenHashSet();
        List<String> added = new ArrayList<>();
        run.meter().work(map.size());
        try {
            map.forEach((key, value) -> {
                int id = names.find((String) key, false);
                if (id != NameTable.UNKNOWN
                        && (names.name(id).equals(key) || (!map.containsKey(names.name(id)) && taken.add(id)))) {
                    sink.put(id, value);
                } else if (value != null) {
                    added.add((String) key);
                } else {
                    run.transaction().missedName();
                }
            });
            if (!added.isEmpty()) {
                run.meter().work(names.size());
                Schema extended = known.withProperties(added);
                run.transaction().declareNames(extended);
                added.forEach(key -> sink.put(extended.properties().find(key, true), map.get(key)));
                schema = extended;
            }
        } catch (CodedException e) {
            throw e.code() == ErrorCode.SEMANTIC_ERROR || e.code() == ErrorCode.INVALID_ARGUMENT
                    ? at.error(e.code(), String.valueOf(e.getMessage()))
                    : e;
        }
    }
}
