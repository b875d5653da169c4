package dev.pergola.http.wire;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.ValueKind;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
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

    public Map<String, @Nullable Object> fields() {
        return fields;
    }

    /** Refuses a field that the object's schema lacks. */
    public JsonObject fitting(Schema schema) {
        for (String name : fields.keySet()) {
            if (!schema.hasField(name)) {
                throw invalid(what + " has an unknown field \"" + name + "\". Its fields are "
                        + String.join(", ", schema.fieldNames()) + ".");
            }
        }
        return this;
    }

    public boolean has(String name) {
        return fields.get(name) != null;
    }

    public String text(String name) {
        return (String) required(name, ValueKind.TEXT);
    }

    public long integer(String name) {
        return (Long) required(name, ValueKind.INTEGER);
    }

    public double real(String name) {
        return (Double) required(name, ValueKind.FLOAT);
    }

    public List<?> list(String name) {
        return (List<?>) required(name, ValueKind.LIST);
    }

    public List<String> texts(String name) {
        if (!list(name).stream().allMatch(String.class::isInstance)) {
            throw invalid("The field \"" + name + "\" must be a list of texts.");
        }
        return list(name).stream().map(String.class::cast).toList();
    }

    public List<String> textsOrNone(String name) {
        return has(name) ? texts(name) : List.of();
    }

    /** False if it is absent. */
    public boolean flag(String name) {
        return has(name) && (Boolean) required(name, ValueKind.BOOLEAN);
    }

    /** An integer or a float. */
    public Number number(String name) {
        return fields.get(name) instanceof Long whole ? whole : (Number) required(name, ValueKind.FLOAT);
    }

    /** The fields of an object that may be absent. */
    public Map<String, @Nullable Object> values(String name) {
        return has(name) ? object(name).fields() : Map.of();
    }

    /** The same, of an object that holds no null. */
    @SuppressWarnings("NullAway")
    Map<String, Object> presentValues(String name) {
        return values(name);
    }

    /** A constant, spelled in lower case. */
    public <E extends Enum<E>> E choice(String name, E[] choices) {
        String given = text(name);
        List<String> spellings = Stream.of(choices).map(Document::spelling).toList();
        if (!spellings.contains(given)) {
            throw invalid("The field \"" + name + "\" must be one of " + String.join(", ", spellings) + ", not \""
                    + given + "\".");
        }
        return choices[spellings.indexOf(given)];
    }

    public <E extends Enum<E>> E choice(String name, E[] choices, E unlessGiven) {
        return has(name) ? choice(name, choices) : unlessGiven;
    }

    public List<JsonObject> objects(String name) {
        return ((List<?>) required(name, ValueKind.LIST))
                .stream().map(item -> of(item, "An item of \"" + name + "\"")).toList();
    }

    public JsonObject object(String name) {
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

    /** An {@code invalid_argument}. */
    public static CodedException invalid(String message) {
        return new CodedException(ErrorCode.INVALID_ARGUMENT, message);
    }
}
