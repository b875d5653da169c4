package dev.pergola.query.bind;

import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.Schema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Resolves labels and properties. It warns of those that the graph lacks, and adds those that the query writes. */
final class GraphNames {
    private static final int MAX_WARNINGS = 10;

    /** Each check reads all names, so further unknown names count as near misses. */
    private static final int MAX_CHECKED_MISSES = 100;

    private final Map<String, String> warnings = new LinkedHashMap<>();
    private final BitSet writtenProperties = new BitSet();
    private final Set<String> found = new HashSet<>();
    private final Set<String> capitalVariables = new HashSet<>();
    private Schema schema;
    private boolean missedName;
    private boolean anyPropertyWritten;
    private boolean deletes;
    private final Set<String> checked = new HashSet<>();

    GraphNames(Schema schema) {
        this.schema = schema;
    }

    Schema schema() {
        return schema;
    }

    boolean missedName() {
        return missedName;
    }

    List<String> warnings() {
        return List.copyOf(warnings.values());
    }

    /** Whether the query has named this label of the graph, which is given as the graph spells it. */
    boolean namedLabel(ElementKind kind, String label) {
        return found.contains(wordFor(kind) + " " + label);
    }

    boolean namedProperty(String property) {
        return found.contains("property " + property);
    }

    int label(ElementKind kind, Name name) {
        boolean vertex = kind == ElementKind.VERTEX;
        boolean swapped = has(schema.labels(vertex ? ElementKind.EDGE : ElementKind.VERTEX), name);
        String hint = vertex
                ? " (an edge with that label is written -[:%s]->)"
                : " (a vertex with that label is written (:%s))";
        return find(
                schema.labels(kind),
                name,
                wordFor(kind),
                "it matches nothing" + (swapped ? hint.formatted(name.text()) : ""));
    }

    /** Warns of {@code (Person)}, which declares a variable and so matches every vertex, where a label was meant. */
    void checkVariable(ElementKind kind, @Nullable Name variable, boolean labelled) {
        if (variable != null
                && variable.text().length() > 1
                && Character.isUpperCase(variable.text().charAt(0))
                && capitalVariables.add(variable.text())
                && !labelled
                && has(schema.labels(kind), variable)
                && warnings.size() < MAX_WARNINGS) {
            warnings.put(
                    "variable " + variable.text(),
                    variable.at() + ": " + variable.text() + " is a variable here, and matches any label. For the "
                            + wordFor(kind) + ", write :" + variable.text() + ".");
        }
    }

    private static boolean has(NameTable table, Name exactly) {
        return table.find(exactly.text(), true) != NameTable.UNKNOWN;
    }

    static String wordFor(ElementKind kind) {
        return kind == ElementKind.VERTEX ? "vertex label" : "edge label";
    }

    int property(Name name) {
        return find(schema.properties(), name, "property", "it is NULL");
    }

    /** The number of edge labels, for a pattern that takes all of them but some. */
    int everyEdgeLabel() {
        missedName = true;
        return schema.labels(ElementKind.EDGE).size();
    }

    /** The kinds that a property has held; every kind, if the query has written it by now. */
    int kindsHeld(ElementKind kind, int property) {
        return anyPropertyWritten || (property >= 0 && writtenProperties.get(property))
                ? -1
                : schema.kindsHeld(kind, property);
    }

    void markWritten(int property) {
        writtenProperties.set(property);
    }

    /** Notes that the query has written properties whose names only the run shows. */
    void markAnyWritten() {
        anyPropertyWritten = true;
    }

    /** Whether the graph lacks a property that the query may have added by now. */
    boolean mayAppearInTheRun(Name property) {
        return anyPropertyWritten
                && placed(property, () -> schema.properties().find(property.text(), property.quoted()))
                        == NameTable.UNKNOWN;
    }

    /** A slip in a name can widen what a statement matches, which one that deletes must not risk. */
    void refuseNearMisses() {
        deletes = true;
    }

    void addLabels(ElementKind kind, List<Name> names) {
        List<String> added = lacking(schema.labels(kind), names);
        if (!added.isEmpty()) {
            schema = placed(names.get(0), () -> schema.withLabels(kind, added));
        }
    }

    void addProperties(List<Name> names) {
        List<String> added = lacking(schema.properties(), names);
        if (!added.isEmpty()) {
            schema = placed(names.get(0), () -> schema.withProperties(added));
        }
    }

    private int find(NameTable table, Name name, String what, String effect) {
        int id = placed(name, () -> table.find(name.text(), name.quoted()));
        if (id == NameTable.UNKNOWN) {
            missedName = true;
            if (deletes
                    && !name.quoted()
                    && checked.add(what + " " + name.text())
                    && (checked.size() > MAX_CHECKED_MISSES || Spelling.isNearMiss(name.text(), table.names()))) {
                throw Refusals.meaningless(
                        name.at(),
                        "The graph has never had the " + what + " " + name.text() + ", and the statement deletes."
                                + Spelling.nearest(name.text(), table.names()) + " To insist, write `" + name.text()
                                + "`.");
            }
            if (warnings.size() < MAX_WARNINGS) {
                warnings.computeIfAbsent(
                        what + " " + name.text(),
                        missing -> name.at() + ": " + Spelling.neverHad(what, name.text(), effect, table.names()));
            }
        } else {
            found.add(what + " " + table.name(id));
        }
        return id;
    }

    /** The spellings to add so that all the names are found. Among unquoted names, the first spelling wins. */
    private static List<String> lacking(NameTable table, List<Name> names) {
        List<String> added = new ArrayList<>();
        Set<String> folded = new HashSet<>();
        for (Name name : names) {
            if (placed(name, () -> table.find(name.text(), name.quoted())) == NameTable.UNKNOWN
                    && (folded.add(Scope.fold(name.text())) || name.quoted())) {
                added.add(name.text());
            }
        }
        return added;
    }

    private static <T> T placed(Name name, Supplier<T> lookup) {
        return placed(name.at(), lookup);
    }

    static <T> T placed(Position at, Supplier<T> lookup) {
        try {
            return lookup.get();
        } catch (CodedException e) {
            throw at.error(e.code(), String.valueOf(e.getMessage()));
        }
    }
}
