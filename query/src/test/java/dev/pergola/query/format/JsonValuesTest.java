package dev.pergola.query.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.Blob;
import dev.pergola.storage.value.Edge;
import dev.pergola.storage.value.GraphPath;
import dev.pergola.storage.value.Vertex;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonValuesTest {
    private static final Instant NOON = Instant.parse("2024-03-01T12:00:00Z");
    private static final Blob BYTES = new Blob(new byte[] {1, 2, -1});

    @Test
    void writesEveryScalarInItsDocumentedForm() {
        List<Object> values = Arrays.asList(
                null,
                true,
                9007199254740993L,
                1.0,
                Double.parseDouble("2e23"),
                Double.NaN,
                Double.NEGATIVE_INFINITY,
                "é\n😀",
                NOON,
                BYTES);
        assertThat(write(JsonValueWriter.PLAIN, values))
                .isEqualTo("[null,true,9007199254740993,1.0,2.0E23,\"NaN\",\"-Infinity\",\"é\\n😀\","
                        + "\"2024-03-01T12:00:00Z\",\"AQL/\"]");
    }

    @Test
    void writesAPathWithItsElements() {
        Vertex vertex = new Vertex(1, List.of("A"), Map.of("n", 5L), 2);
        Edge loop = new Edge(9, "R", 1, 1, Map.of(), 1);
        String shown = "{\"id\":1,\"labels\":[\"A\"],\"properties\":{\"n\":5},\"version\":2}";
        assertThat(write(JsonValueWriter.PLAIN, new GraphPath(List.of(vertex, vertex), List.of(loop))))
                .isEqualTo("{\"vertices\":[" + shown + "," + shown + "],\"edges\":[{\"id\":9,\"label\":\"R\","
                        + "\"source\":1,\"target\":1,\"properties\":{},\"version\":1}]}");
    }

    @Test
    void taggedValuesComeBackAsTheyWere() {
        Object value = Map.of(
                "all", Arrays.asList(null, false, Long.MIN_VALUE, Long.MAX_VALUE, -0.0, 4.9e-324, "", NOON, BYTES));
        assertThat(read(write(JsonValueWriter.TAGGED, value))).isEqualTo(value);
    }

    @Test
    void plainReadingLeavesTagsAlone() {
        assertThat(JsonValueReader.PLAIN.read("{\"$blob\": \"?\"}".getBytes(UTF_8), "It"))
                .isEqualTo(Map.of("$blob", "?"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [9223372036854775808]     | line 1, column 2: 9223372036854775808 does not fit a 64-bit integer
            -9223372036854775809      | does not fit a 64-bit integer
            1e999                     | does not fit a 64-bit float
            {"a": 1, "a": 2}          | the key "a" is given twice
            {"$datetime": "tomorrow"} | $datetime takes text such as
            {"$blob": "*"}            | $blob takes text in base64
            {"$blob": 7}              | $blob takes text in base64
            [1, 2                     | ends too early
            1 2                       | more follows
            {a: 1}                    | line 1, column 2: not JSON
            NaN                       | not JSON: Non-standard token 'NaN'.
            ''                        | is empty
            """)
    void refusesWhatItCannotHoldExactly(String json, String message) {
        assertThatExceptionOfType(CodedException.class)
                .isThrownBy(() -> read(json))
                .withMessageContaining(message)
                .matches(e -> e.code() == ErrorCode.INVALID_ARGUMENT);
    }

    @Test
    void nestsTwoHundredLevelsAndNoMore() {
        assertThat(write(JsonValueWriter.PLAIN, read(nested(200)))).isEqualTo(nested(200));
        assertThat(JsonValueReader.TAGGED.inside(2).read(nested(202).getBytes(UTF_8), "It"))
                .isInstanceOf(List.class);
        for (int depth : new int[] {201, 100_000}) {
            assertThatExceptionOfType(CodedException.class)
                    .isThrownBy(() -> JsonValueReader.TAGGED.readOrText(nested(depth), "It"))
                    .withMessageContaining("200 levels")
                    .matches(e -> e.code() == ErrorCode.LIMIT_EXCEEDED);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"AUS", "007", "", "1 2", "[1,", "truely", "\"open", "99999999999999999999 Luftballons"})
    void whatIsNotJsonIsText(String text) {
        assertThat(JsonValueReader.TAGGED.readOrText(text, "It")).isEqualTo(text);
    }

    @Test
    void whatIsJsonIsItsValue() {
        assertThat(JsonValueReader.TAGGED.readOrText("[7, \"7\"]", "It")).isEqualTo(List.of(7L, "7"));
    }

    private static String nested(int depth) {
        return "[".repeat(depth) + "]".repeat(depth);
    }

    private static Object read(String json) {
        return JsonValueReader.TAGGED.read(json.getBytes(UTF_8), "It");
    }

    private static String write(JsonValueWriter writer, Object value) {
        return new String(Json.bytes(json -> writer.write(json, value)), UTF_8);
    }
}
