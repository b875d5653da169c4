package dev.pergola.query.format;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.Blob;
import dev.pergola.storage.value.DateTimes;
import dev.pergola.storage.value.Decimals;
import dev.pergola.storage.value.StorableValues;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON as values. What a value cannot hold exactly is refused: an integer beyond 64 bits, a float beyond the
 * largest, a key given twice.
 */
public final class JsonValueReader {
    private static final int MAX_NESTING = StorableValues.MAX_NESTING;

    /** For what Pergola wrote with {@link JsonValueWriter#PLAIN}: no map is taken for a tag, and any depth goes. */
    public static final JsonValueReader PLAIN = new JsonValueReader(false, false, Integer.MAX_VALUE, null);

    /** For what users write: {@code {"$datetime": …}} is a date-time and likewise for {@code $date}, {@code $time}, {@code $decimal} and {@code $blob}. */
    public static final JsonValueReader TAGGED = new JsonValueReader(true, false, MAX_NESTING, null);

    /** For what {@link JsonValueWriter#EXACT} wrote, where a tag may lie one level deeper than any value. */
    public static final JsonValueReader EXACT = new JsonValueReader(true, true, MAX_NESTING + 1, null);

    /** Reads the tags of vertices, edges and paths, which only results have. */
    public interface OtherTags {
        Object read(String tag, @Nullable Object content);
    }

    private final boolean tagged;
    private final boolean escaped;
    private final int maxDepth;
    private final @Nullable OtherTags otherTags;

    private JsonValueReader(boolean tagged, boolean escaped, int maxDepth, @Nullable OtherTags otherTags) {
        this.otherTags = otherTags;
        this.escaped = escaped;
        this.tagged = tagged;
        this.maxDepth = maxDepth;
    }

    /** A reader for documents that wrap their values in this many levels, which do not count as nesting. */
    public JsonValueReader inside(int levels) {
        return new JsonValueReader(tagged, escaped, Math.addExact(maxDepth, levels), otherTags);
    }

    public JsonValueReader with(OtherTags tags) {
        return new JsonValueReader(tagged, escaped, maxDepth, tags);
    }

    /** The one value that the bytes hold. Messages call the input {@code what}, such as "The request body". */
    public @Nullable Object read(byte[] input, String what) {
        try (JsonParser json = Json.parser(input)) {
            return readWhole(json, what);
        } catch (JsonEOFException e) {
            throw refusal(ErrorCode.INVALID_ARGUMENT, what, e.getLocation(), "the JSON ends too early");
        } catch (JsonParseException e) {
            throw refusal(ErrorCode.INVALID_ARGUMENT, what, e.getLocation(), "not JSON: " + Json.summary(e));
        } catch (IOException e) {
            throw new CodedException(ErrorCode.INVALID_ARGUMENT, what + " is not JSON in UTF-8.", e);
        }
    }

    /** The value that starts at the parser's current token, which is left on the value's last. */
    public @Nullable Object read(JsonParser json, String what) throws IOException {
        return readValue(json, what, 0);
    }

    /** The value that the text spells if it is JSON, else the text itself. */
    public @Nullable Object readOrText(String input, String what) {
        try (JsonParser json = Json.parser(input)) {
            return isWellFormed(input) ? readWhole(json, what) : input;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean isWellFormed(String input) throws IOException {
        try (JsonParser json = Json.parser(input)) {
            return json.nextToken() != null && json.skipChildren().nextToken() == null;
        } catch (JsonParseException e) {
            return false;
        } catch (StreamConstraintsException e) {
            return true; // JSON as far as it was read; reading it names the limit
        }
    }

    private @Nullable Object readWhole(JsonParser json, String what) throws IOException {
        try {
            if (json.nextToken() == null) {
                throw new CodedException(ErrorCode.INVALID_ARGUMENT, what + " is empty. It must be JSON.");
            }
            Object value = readValue(json, what, 0);
            if (json.nextToken() != null) {
                throw invalid(json, what, "more follows the end of the JSON value");
            }
            return value;
        } catch (StreamConstraintsException e) {
            throw refusal(ErrorCode.LIMIT_EXCEEDED, what, json.currentLocation(), e.getOriginalMessage());
        }
    }

    private @Nullable Object readValue(JsonParser json, String what, int depth) throws IOException {
        JsonToken token = json.currentToken();
        if (token.isStructStart() && depth >= maxDepth) {
            throw refusal(
                    ErrorCode.LIMIT_EXCEEDED,
                    what,
                    json.currentTokenLocation(),
                    "JSON may nest at most " + MAX_NESTING + " levels deep");
        }
        return switch (token) {
            case START_ARRAY -> readList(json, what, depth + 1);
            case START_OBJECT -> readMap(json, what, depth + 1);
            case VALUE_STRING -> json.getText();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> readNumber(json, what);
            case VALUE_TRUE, VALUE_FALSE -> json.getBooleanValue();
            case VALUE_NULL -> null;
            default -> throw new IllegalStateException("no value starts with " + token);
        };
    }

    /** A number of Pergola's that no integer or float is written as can only have been a decimal. */
    private Number readNumber(JsonParser json, String what) throws IOException {
        boolean whole = json.currentToken() == JsonToken.VALUE_NUMBER_INT;
        boolean exact = !tagged
                && (whole
                        ? json.getNumberType() == JsonParser.NumberType.BIG_INTEGER
                        : !json.getText().equals(CellText.of(Double.valueOf(json.getText()))));
        BigDecimal decimal = exact ? Decimals.parse(json.getText()) : null;
        if (decimal != null && decimal.toPlainString().equals(json.getText())) {
            return decimal;
        }
        return whole ? (Number) readInteger(json, what) : readFloat(json, what);
    }

    private static Long readInteger(JsonParser json, String what) throws IOException {
        if (json.getNumberType() == JsonParser.NumberType.BIG_INTEGER) {
            throw invalid(json, what, json.getText() + " does not fit a 64-bit integer. Send it as text or as a float");
        }
        return json.getLongValue();
    }

    private static Double readFloat(JsonParser json, String what) throws IOException {
        double number = json.getDoubleValue();
        if (Double.isInfinite(number) && !json.isNaN()) {
            throw invalid(json, what, json.getText() + " does not fit a 64-bit float. Send it as text");
        }
        return number;
    }

    private List<?> readList(JsonParser json, String what, int depth) throws IOException {
        List<@Nullable Object> list = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            list.add(readValue(json, what, depth));
        }
        return Collections.unmodifiableList(list);
    }

    private Object readMap(JsonParser json, String what, int depth) throws IOException {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
            if (map.containsKey(key)) {
                throw invalid(json, what, "the key \"" + key + "\" is given twice");
            }
            json.nextToken();
            map.put(key, readValue(json, what, depth));
        }
        if (tagged && map.size() == 1) {
            if (map.containsKey(JsonValueWriter.DATETIME_TAG)) {
                return toDateTime(map.get(JsonValueWriter.DATETIME_TAG), json, what);
            } else if (map.containsKey(JsonValueWriter.DATE_TAG)) {
                return DateTimes.dateOf(toDateTime(map.get(JsonValueWriter.DATE_TAG), json, what));
            } else if (map.containsKey(JsonValueWriter.TIME_TAG)) {
                return toTime(map.get(JsonValueWriter.TIME_TAG), json, what);
            } else if (map.containsKey(JsonValueWriter.DECIMAL_TAG)) {
                return toDecimal(map.get(JsonValueWriter.DECIMAL_TAG), json, what);
            } else if (map.containsKey(JsonValueWriter.BLOB_TAG)) {
                return toBlob(map.get(JsonValueWriter.BLOB_TAG), json, what);
            } else if (escaped && map.containsKey(JsonValueWriter.FLOAT_TAG)) {
                return toFloat(map.get(JsonValueWriter.FLOAT_TAG), json, what);
            }
            String key = map.keySet().iterator().next();
            if (otherTags != null && key.startsWith("$") && !key.startsWith("$$")) {
                return otherTags.read(key, map.get(key));
            }
        }
        return Collections.unmodifiableMap(escaped ? unescaped(map) : map);
    }

    private static Map<String, @Nullable Object> unescaped(Map<String, @Nullable Object> map) {
        Map<String, @Nullable Object> plain = new LinkedHashMap<>();
        map.forEach((key, value) -> plain.put(key.startsWith("$$") ? key.substring(1) : key, value));
        return plain;
    }

    private static Double toFloat(@Nullable Object content, JsonParser json, String what) {
        if (!(content instanceof String text && text.matches("NaN|-?Infinity"))) {
            throw invalid(json, what, "$float takes \"NaN\", \"Infinity\" or \"-Infinity\"");
        }
        return Double.valueOf(text);
    }

    private static Instant toDateTime(@Nullable Object content, JsonParser json, String what) {
        Instant instant = content instanceof String text ? DateTimes.parse(text) : null;
        if (instant == null) {
            throw invalid(json, what, "$datetime takes text such as \"2024-03-01T12:00:00Z\"");
        }
        return instant;
    }

    private static LocalTime toTime(@Nullable Object content, JsonParser json, String what) {
        LocalTime time = DateTimes.timeOfDay(content);
        if (time == null) {
            throw invalid(json, what, "$time takes text such as \"09:30:00\"");
        }
        return time;
    }

    private static BigDecimal toDecimal(@Nullable Object content, JsonParser json, String what) {
        BigDecimal decimal = content instanceof String text ? Decimals.parse(text) : null;
        if (decimal == null) {
            throw invalid(json, what, "$decimal takes text such as \"19.90\"");
        }
        return decimal;
    }

    private static Blob toBlob(@Nullable Object content, JsonParser json, String what) {
        if (!(content instanceof String text)) {
            throw invalid(json, what, "$blob takes text in base64");
        }
        try {
            return new Blob(Base64.getDecoder().decode(text));
        } catch (IllegalArgumentException e) {
            throw invalid(json, what, "$blob takes text in base64 (" + e.getMessage() + ")");
        }
    }

    private static CodedException invalid(JsonParser json, String what, String problem) {
        return refusal(ErrorCode.INVALID_ARGUMENT, what, json.currentTokenLocation(), problem);
    }

    private static CodedException refusal(ErrorCode code, String what, JsonLocation at, String problem) {
        return new CodedException(
                code, what + ", line " + at.getLineNr() + ", column " + at.getColumnNr() + ": " + problem + ".");
    }
}
