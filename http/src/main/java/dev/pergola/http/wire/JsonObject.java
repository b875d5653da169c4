package dev.pergola.http.wire;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.ValueKind;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object that has been read. A field that is null counts as absent; one of the wrong kind is refused. */
public final class JsonObject {
    private final Map<String, @Nullable Object> fields;
    private final String what;

    private JsonObject(Map<String, @Nullable Object> fields, String what) {
        this.fields = fields;
        this.what = what;
    }

    /** Messages call the object {@code what}, such as "The request body". */
    @SuppressWarnings("unchecked") // The keys of a map value are text.
    public static JsonObject of(@Nullable Object value, String what) {
        if (!(value instanceof Map<?, ?> map)) {
            throw invalid(
                    what + " must be a JSON object, not " + ValueKind.of(value).text() + ".");
        }
        return new JsonObject((Map<String, @Nullable Object>) map, what);
    }

    Map<String, @Nullable Object> fields() {
        return fields;
    }

    void allowOnly(Collection<String> known) {
        for (String name : fields.keySet()) {
            if (!known.contains(name)) {
                throw invalid(what + " has an unknown field \"" + name + "\". Its fields are "
                        + String.join(", ", known) + ".");
            }
        }
    }

    boolean has(String name) {
        return fields.get(name) != null;
    }

    public String text(String name) {
        return (String) required(name, ValueKind.TEXT);
    }

    long integer(String name) {
        return (Long) required(name, ValueKind.INTEGER);
    }

    double real(String name) {
        return (Double) required(name, ValueKind.FLOAT);
    }

    List<?> list(String name) {
        return (List<?>) required(name, ValueKind.LIST);
    }

    List<String> texts(String name) {
        return ((List<?>) required(name, ValueKind.LIST))
                .stream().map(String::valueOf).toList();
    }

    List<JsonObject> objects(String name) {
        return ((List<?>) required(name, ValueKind.LIST))
                .stream().map(item -> of(item, "An item of \"" + name + "\"")).toList();
    }

    JsonObject object(String name) {
        return of(fields.get(name), "The field \"" + name + "\"");
    }

    private Object required(String name, ValueKind kind) {
        Object value = fields.get(name);
        if (value == null) {
            throw invalid(what + " lacks the field \"" + name + "\".");
        } else if (ValueKind.of(value) != kind) {
            throw invalid("The field \"" + name + "\" must be " + kind.text() + ", not "
                    + ValueKind.of(value).text() + ".");
        }
        return value;
    }

    private static CodedException invalid(String message) {
        return new CodedException(ErrorCode.INVALID_ARGUMENT, message);
    }
}
