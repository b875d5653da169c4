package dev.pergola.query.bind;

import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The variables that can be read at one place. An unquoted name ignores case unless its exact spelling is here. */
final class Scope {
    private final @Nullable Scope outer;
    private final Map<String, Typed> variables = new LinkedHashMap<>();
    private final Map<String, List<String>> spellings = new HashMap<>();

    /** In a subquery, the variables of the place where it stands. */
    private final Function<Name, @Nullable Typed> outside;

    /** In SQL, what a name means if it is no variable. */
    private final @Nullable Columns columns;

    private boolean ofFormula;

    Scope(@Nullable Scope outer) {
        this(outer, outer == null ? name -> null : outer.outside, outer == null ? null : outer.columns);
    }

    private Scope(@Nullable Scope outer, Function<Name, @Nullable Typed> outside, @Nullable Columns columns) {
        this.outer = outer;
        this.outside = outside;
        this.columns = columns;
    }

    static Scope inSubquery(Function<Name, @Nullable Typed> outside, @Nullable Columns columns) {
        return new Scope(null, outside, columns);
    }

    static Scope over(Columns columns) {
        return new Scope(null, name -> null, columns);
    }

    /** For SQL that stands in a definition and sees at most one row: a default, a check or a mapped property. */
    static Scope ofFormula() {
        Scope scope = new Scope(null);
        scope.ofFormula = true;
        return scope;
    }

    boolean inSql() {
        return ofFormula || columns != null;
    }

    @Nullable
    Columns columns() {
        return columns;
    }

    /** The column of SQL that an expression names, unless a variable has its name. */
    @Nullable
    SqlColumn column(Expression expression) {
        Name root = columns == null ? null : Columns.rootOf(expression);
        return columns == null || root == null || find(root) != null ? null : columns.find(expression);
    }

    /** A scope with the same variables, which goes its own way from here. */
    Scope copy() {
        return holding(this);
    }

    /** The scope at this place once a result's columns have taken the place of its variables. */
    Scope holding(Scope result) {
        Scope next = new Scope(outer, outside, columns);
        result.variables.forEach(next::put);
        return next;
    }

    /** A scope within this one, where one name means something else. */
    Scope with(Name name, Typed value) {
        Scope inner = new Scope(this);
        inner.put(name.text(), value);
        return inner;
    }

    @Nullable
    Typed find(Name name) {
        Typed exact = findExactly(name.text());
        Typed found = exact != null || name.quoted() ? exact : findIgnoringCase(name);
        return found != null ? found : outside.apply(name);
    }

    Typed get(Name name) {
        Typed found = find(name);
        if (found == null && columns != null && !columns.inGraph()) {
            throw columns.unknown(name);
        } else if (found == null) {
            List<String> known = new ArrayList<>();
            for (Scope scope = this; scope != null; scope = scope.outer) {
                known.addAll(scope.variables.keySet());
            }
            String nearest = Spelling.nearest(name.text(), known);
            throw Refusals.meaningless(
                    name.at(),
                    "The variable " + name.text() + " is not declared here."
                            + (nearest.isEmpty()
                                    ? " A property is read as x." + name.text() + ", and text stands in quotes."
                                    : nearest));
        }
        return found;
    }

    void declare(Name name, Typed value) {
        if (find(name) != null) {
            throw Refusals.meaningless(
                    name.at(), "The variable " + name.text() + " is declared already. Give this one another name.");
        }
        put(name.text(), value);
    }

    /** Declares a variable, or says more of one that is declared, under the spelling that it has. */
    void replace(Name name, Typed value) {
        List<String> known =
                name.quoted() || variables.containsKey(name.text()) ? null : spellings.get(fold(name.text()));
        put(known == null ? name.text() : known.get(0), value);
    }

    void put(String name, Typed value) {
        if (variables.put(name, value) == null) {
            spellings.computeIfAbsent(fold(name), key -> new ArrayList<>()).add(name);
        }
    }

    /** This scope's own variables, in the order of their declaration. */
    Map<String, Typed> variables() {
        return variables;
    }

    private @Nullable Typed findExactly(String name) {
        Typed found = variables.get(name);
        return found != null || outer == null ? found : outer.findExactly(name);
    }

    private @Nullable Typed findIgnoringCase(Name name) {
        List<String> candidates = spellings.get(fold(name.text()));
        if (candidates == null) {
            return outer == null ? null : outer.findIgnoringCase(name);
        } else if (candidates.size() > 1) {
            throw Refusals.meaningless(
                    name.at(),
                    name.text() + " could be " + String.join(" or ", candidates) + ". Use the exact spelling.");
        }
        return variables.get(candidates.get(0));
    }

    static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
