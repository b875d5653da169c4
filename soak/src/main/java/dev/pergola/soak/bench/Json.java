package dev.pergola.soak.bench;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;

/** Requests and answers as JSON, with integers read as the {@code Long}s that the Java API gives. */
final class Json {
    private static final ObjectMapper MAPPER = new ObjectMapper()
            .enable(DeserializationFeature.USE_LONG_FOR_INTS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    private Json() {}

    static String text(Object value) throws IOException {
        return MAPPER.writeValueAsString(value);
    }

    static <T> T read(String text, Class<T> type) throws IOException {
        return MAPPER.readValue(text, type);
    }

    /** A cell of Pergola's JSON. A vertex becomes its properties. */
    static Object valueOf(Object cell) {
        return cell instanceof Map<?, ?> vertex ? Objects.requireNonNull(vertex.get("properties")) : cell;
    }
}
