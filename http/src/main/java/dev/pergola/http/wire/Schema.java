package dev.pergola.http.wire;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The form of a JSON value, as OpenAPI 3.0 describes it. Immutable. An object's also says which fields a request may have. */
public final class Schema {
    public static final Schema TEXT = of("string");
    public static final Schema INTEGER = of("integer").with("format", "int64");
    public static final Schema NUMBER = of("number");
    public static final Schema BOOLEAN = of("boolean");
    public static final Schema TIME = TEXT.with("format", "date-time");
    public static final Schema FILE = TEXT.with("format", "binary");
    public static final Schema VALUE = new Schema(null, Map.of(), List.of(), List.of()).orNull();

    /** An object with any fields. */
    public static final Schema MAP = of("object").with("additionalProperties", true);

    private record Field(String name, Schema schema, String description, boolean required) {}

    private final @Nullable String name;
    private final Map<String, Object> keywords;
    private final List<Field> fields;
    private final List<Schema> parts;

    private Schema(@Nullable String name, Map<String, Object> keywords, List<Field> fields, List<Schema> parts) {
        this.name = name;
        this.keywords = keywords;
        this.fields = fields;
        this.parts = parts;
    }

    /** An object without fields so far, which the document lists under this name. */
    public static Schema object(String name) {
        return object().named(name);
    }

    /** An object that is described where it is used. */
    public static Schema object() {
        return of("object");
    }

    /** Stands for a named object within its own description. */
    public static Schema itself(String name) {
        return new Schema(null, referenceTo(name), List.of(), List.of());
    }

    public static Schema choice(List<String> spellings) {
        return TEXT.with("enum", spellings);
    }

    public static Schema choice(Enum<?>[] constants) {
        return choice(Stream.of(constants).map(Document::spelling).toList());
    }

    public static Schema either(Schema first, Schema second) {
        return new Schema(null, Map.of("oneOf", List.of(first.use(), second.use())), List.of(), List.of(first, second));
    }

    /** The same fields under another name, to add more to. */
    public Schema named(String other) {
        return new Schema(other, keywords, fields, parts);
    }

    public Schema field(String field, Schema schema, String description) {
        return plus(List.of(new Field(field, schema, description, true)));
    }

    public Schema optional(String field, Schema schema, String description) {
        return plus(List.of(new Field(field, schema, description, false)));
    }

    /** With the other object's fields too. */
    public Schema and(Schema other) {
        return plus(other.fields);
    }

    public Schema list() {
        return new Schema(null, Map.of("type", "array", "items", use()), List.of(), List.of(this));
    }

    /** Only for one without a name. */
    public Schema orNull() {
        return with("nullable", true);
    }

    public List<String> fieldNames() {
        return fields.stream().map(Field::name).toList();
    }

    public boolean requiresFields() {
        return fields.stream().anyMatch(Field::required);
    }

    /** What stands where it is used: a reference if it has a name. */
    public Map<String, ?> use() {
        return name == null ? definition() : referenceTo(name);
    }

    /** Adds the definitions of all that has a name in it. */
    public void defineIn(Map<String, Object> components) {
        if (name != null) {
            Object earlier = components.put(name, definition());
            if (earlier != null && !earlier.equals(definition())) {
                throw new IllegalStateException("two schemas are named " + name);
            }
        }
        parts.forEach(part -> part.defineIn(components));
        fields.forEach(field -> field.schema().defineIn(components));
    }

    boolean hasField(String field) {
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i).name().equals(field)) {
                return true;
            }
        }
        return false;
    }

    private Document definition() {
        Document definition = new Document();
        definition.putAll(new TreeMap<>(keywords));
        Document properties = new Document();
        for (Field field : fields) {
            Document use = new Document();
            use.putAll(field.schema().use());
            // Nothing may stand beside a reference.
            properties.with(
                    field.name(), use.with("description", use.containsKey("$ref") ? null : field.description()));
        }
        List<String> required =
                fields.stream().filter(Field::required).map(Field::name).toList();
        return definition
                .with("required", required.isEmpty() ? null : required)
                .with("properties", properties.isEmpty() ? null : properties);
    }

    private Schema plus(List<Field> more) {
        return new Schema(
                name, keywords, Stream.concat(fields.stream(), more.stream()).toList(), parts);
    }

    private Schema with(String keyword, Object value) {
        Map<String, Object> more = new HashMap<>(keywords);
        more.put(keyword, value);
        return new Schema(name, more, fields, parts);
    }

    private static Schema of(String type) {
        return new Schema(null, Map.of("type", type), List.of(), List.of());
    }

    private static Map<String, Object> referenceTo(String name) {
        return Map.of("$ref", "#/components/schemas/" + name);
    }
}
