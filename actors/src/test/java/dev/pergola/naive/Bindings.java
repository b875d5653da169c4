package dev.pergola.naive;

import dev.pergola.query.syntax.Name;
import java.util.HashMap;
import java.util.Map;

/** One row between two clauses: the value of each variable. Immutable. */
record Bindings(Map<String, Object> values) {
    static final Bindings NONE = new Bindings(Map.of());

    boolean has(Name variable) {
        return variable != null && values.containsKey(variable.text());
    }

    Object get(Name variable) {
        if (!has(variable)) {
            throw new IllegalArgumentException("no variable " + variable.text());
        }
        return values.get(variable.text());
    }

    /** Without a variable, as in an anonymous pattern, nothing is bound. */
    Bindings with(Name variable, Object value) {
        if (variable == null) {
            return this;
        }
        Map<String, Object> more = new HashMap<>(values);
        more.put(variable.text(), value);
        return new Bindings(more);
    }
}
