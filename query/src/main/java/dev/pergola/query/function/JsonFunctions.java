package dev.pergola.query.function;

import static dev.pergola.query.function.ScalarFunction.define;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.query.expr.Subscript;
import dev.pergola.query.format.Json;
import dev.pergola.query.format.JsonValueReader;
import dev.pergola.query.format.JsonValueWriter;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.value.Literals;
import dev.pergola.storage.value.StorableValues;
import dev.pergola.storage.value.ValueKind;
import dev.pergola.storage.value.Values;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The functions between JSON text and values, and the paths of SQL/JSON that name one place. */
public final class JsonFunctions {
    static final List<ScalarFunction> ALL = List.of(
            define(
                    "parse_json(text)",
                    "The value that the JSON spells.",
                    "parse_json('{\"a\": [1, 2.0]}').a",
                    "[1, 2.0]",
                    in -> parse(in.text(0), in)),
            define(
                    "to_json/json_serialize(value): text",
                    "The value as JSON text. For an element, pass its `properties`.",
                    "to_json({a: ['x', NULL]})",
                    "'{\"a\":[\"x\",null]}'",
                    in -> write(in.get(0), in)),
            define(
                    "json_query(json: map/list/text/number/boolean, path: text)",
                    "What stands at a path of `.key`, `.\"key\"` and `[0]` after `$`, or NULL. A text is parsed first.",
                    "json_query({a: [{b: 1}]}, '$.a[0]')",
                    "{b: 1}",
                    atPath("json_query", true)),
            define(
                    "json_value(json: map/list/text/number/boolean, path: text)",
                    "The same, but NULL for a list or a map.",
                    "json_value('{\"a\": [7]}', '$.a[0]')",
                    "7",
                    atPath("json_value", true)),
            define(
                    "json_exists(json: map/list/text/number/boolean, path: text): boolean",
                    "Whether anything, even NULL, stands there.",
                    "json_exists({a: NULL}, '$.a')",
                    "true",
                    atPath("json_exists", true)));

    /** Three characters, such as {@code {},}, can become a map. */
    private static final int BYTES_PER_CHARACTER = 40;

    private static final java.util.regex.Pattern STEP =
            java.util.regex.Pattern.compile("\\.(?:\"([^\"]*)\"|([^.\\[\"*]+))|\\[(-?[0-9]{1,18})]");

    private JsonFunctions() {}

    static @Nullable Object parse(String text, Arguments in) {
        in.reserve((long) BYTES_PER_CHARACTER * text.length());
        try {
            return StorableValues.normalize(JsonValueReader.TAGGED.read(text.getBytes(UTF_8), "In the text"));
        } catch (CodedException e) {
            throw in.error(e.code(), String.valueOf(e.getMessage()));
        }
    }

    static String write(Object value, Arguments in) {
        refuseElements(value, in);
        // A character weighs 2 bytes, and may take 6 to spell.
        in.reserveText(3.0 * (double) Values.weigh(value));
        return new String(Json.bytes(json -> JsonValueWriter.PLAIN.write(json, value)), UTF_8);
    }

    private static void refuseElements(@Nullable Object value, Arguments in) {
        if ((value instanceof Map<?, ?> map ? map.values() : value) instanceof Collection<?> items) {
            in.meter().work(items.size());
            items.forEach(item -> refuseElements(item, in));
        } else if (ValueKind.of(value).isPartOfGraph()) {
            throw in.mismatch("Text is made of plain values, such as properties(x)", value);
        }
    }

    public static boolean followsPath(String function) {
        return function.equals("json_query") || function.equals("json_value") || function.equals("json_exists");
    }

    /** A function that {@linkplain #followsPath follows a path}, for an argument whose texts are JSON strings. */
    public static ScalarFunction withoutParsing(ScalarFunction function) {
        String name = function.signature().name();
        return new ScalarFunction(function.signature(), function.manual(), false, atPath(name, false));
    }

    private static ScalarFunction.Body atPath(String function, boolean parses) {
        return switch (function) {
            case "json_query" -> in -> Subscript.item(follow(in, parses), 0);
            case "json_value" -> in -> scalar(Subscript.item(follow(in, parses), 0));
            default -> in -> !follow(in, parses).isEmpty();
        };
    }

    private static @Nullable Object scalar(@Nullable Object value) {
        return value instanceof List<?> || value instanceof Map<?, ?> ? null : value;
    }

    /** The one value at the path, or none. */
    private static List<?> follow(Arguments in, boolean parses) {
        Object value = parses && in.get(0) instanceof String text ? parse(text, in) : in.get(0);
        String path = in.text(1);
        java.util.regex.Matcher step = STEP.matcher(path);
        boolean found = true;
        int at = path.startsWith("$") ? 1 : -1;
        while (at != path.length()) {
            if (at < 0 || !step.region(at, path.length()).lookingAt()) {
                throw in.invalid(Literals.show(path) + " is not a path such as '$.key[0].\"other key\"'.");
            }
            in.meter().work(8);
            at = step.end();
            String key = step.group(1) != null ? step.group(1) : step.group(2);
            if (key != null) {
                found = value instanceof Map<?, ?> map && map.containsKey(key);
                value = value instanceof Map<?, ?> map ? map.get(key) : null;
            } else {
                long index = Long.parseLong(step.group(3));
                found = value instanceof List<?> list && index < list.size() && index >= -list.size();
                value = value instanceof List<?> list ? Subscript.item(list, index) : null;
            }
        }
        return found ? Collections.singletonList(value) : List.of();
    }
}
