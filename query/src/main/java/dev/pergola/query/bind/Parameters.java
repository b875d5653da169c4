package dev.pergola.query.bind;

import dev.pergola.query.expr.Parameter;
import dev.pergola.query.expr.ValueCheck;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.EdgeRef;
import dev.pergola.storage.value.StorableValues;
import dev.pergola.storage.value.VertexRef;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The parameters of a query by index, and the checks on those that are compared with a property. */
public record Parameters(List<Parameter> declared, List<ValueCheck> checks) {
    public static final Parameters NONE = new Parameters(List.of(), List.of());

    /** The name of the parameter that the run fills with the time of its start. */
    static final String START_TIME = "current_timestamp()";

    /** Parameters that are values already, and so are neither checked nor copied again. */
    public static final class Normalized extends HashMap<String, Object> {}

    /** Whether the caller has to give any. */
    public boolean needsValues() {
        return declared.stream().anyMatch(parameter -> !parameter.name().equals(START_TIME));
    }

    /** The caller's objects as values, by index. Throws if one is missing or does not fit. */
    public @Nullable Object[] valuesFrom(Map<String, ?> given) {
        @Nullable Object[] values = new Object[declared.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = valueOf(declared.get(i), given);
        }
        for (int i = 0; i < checks.size(); i++) {
            ValueCheck check = checks.get(i);
            check.check(values[((Parameter) check.operand()).index()]);
        }
        return values;
    }

    private static @Nullable Object valueOf(Parameter parameter, Map<String, ?> given) {
        if (parameter.name().equals(START_TIME)) {
            return Instant.now();
        }
        Object object = given.get(parameter.name());
        if (object == null && !given.containsKey(parameter.name())) {
            throw parameter
                    .at()
                    .error(
                            ErrorCode.INVALID_ARGUMENT,
                            "The parameter " + parameter + " has no value. Pass one under the name " + parameter.name()
                                    + "." + Spelling.nearest(parameter.name(), given.keySet()));
        }
        if (given instanceof Normalized || object instanceof VertexRef || object instanceof EdgeRef) {
            return object;
        }
        try {
            return StorableValues.normalize(object);
        } catch (CodedException e) {
            throw parameter.at().error(e.code(), "The parameter " + parameter + " does not fit. " + e.getMessage());
        }
    }
}
