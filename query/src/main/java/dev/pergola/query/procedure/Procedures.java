package dev.pergola.query.procedure;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table of procedures. */
public final class Procedures {
    public static final List<Procedure> ALL = Stream.concat(
                    Stream.of(
                            Catalog.LABELS,
                            Catalog.PROPERTY_NAMES,
                            Catalog.INDEXES,
                            Catalog.FUNCTIONS,
                            Catalog.UNNEST,
                            new Procedure(
                                    "procedures",
                                    "The procedures that CALL can run.",
                                    List.of(),
                                    Catalog.texts("name", "signature", "description"),
                                    (arguments, run, at) -> describeAll())),
                    Stream.concat(Algorithms.ALL.stream(), Searches.ALL.stream()))
            .toList();

    private Procedures() {}

    /** The procedure with this name, in any letter case. */
    public static @Nullable Procedure find(String name) {
        return ALL.stream()
                .filter(procedure -> procedure.name().equalsIgnoreCase(name))
                .findAny()
                .orElse(null);
    }

    private static Procedure.Cursor describeAll() {
        return Procedure.Cursor.over(ALL.stream()
                .map(procedure -> List.of(procedure.name(), procedure.signature(), procedure.description()))
                .toList());
    }
}
