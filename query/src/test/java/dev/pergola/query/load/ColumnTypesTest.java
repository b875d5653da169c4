package dev.pergola.query.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.pergola.query.load.ImportSummary.ColumnSummary;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ColumnTypesTest extends ImportFixture {
    private static final Instant MARCH_4 = Instant.parse("2024-03-04T00:00:00Z");
    private static final Instant MARCH_25 = Instant.parse("2024-03-25T00:00:00Z");

    /** A header, two cells, and their values. */
    static Stream<Arguments> columns() {
        return Stream.of(
                column("v", "1", "-9223372036854775808", 1L, Long.MIN_VALUE),
                column("v", "1", "2.5e1", 1.0, 25.0),
                column("v", "0.30000000000000004", "1.000000000000000056e-01", 0.1 + 0.2, 0.1),
                column("v", "NaN", "-.5", Double.NaN, -0.5),
                column("v", "TRUE", "false", true, false),
                column("v", "\"12\"", "\"\"", 12L, null),
                column("v", "", "\"\"", null, ""),
                column("v", " a b ", "\" a \"", "a b", " a "),
                text("007", "12"),
                text("+4912345", "12"),
                text("9223372036854775808", "1"),
                text("9007199254740993", "0.5"),
                text("3.14159265358979323846", "0.5"),
                text("1e999", "1e-999"),
                text("NaN", "Inf"),
                text("NA", "NULL"),
                text("None", "null"),
                text("yes", "no"),
                text("1.2.3", "192.168.100.200"),
                text("2024-02-30", "2024-03-04"),
                text("3/4/24", "3/25/24"),
                column("v", "\"1,234.5\"", "7", 1234.5, 7.0),
                column("v", "\"1,234,567\"", "1'000", 1_234_567L, 1000L),
                column("v", "\"1.234,5\"", "\"1\u00A0234,25\"", 1234.5, 1234.25),
                column("v", "1.234", "5.678", 1.234, 5.678),
                column("v", "2024-03-04", "2024-03-25T02:00:00+02:00", MARCH_4, MARCH_25),
                column("v", "04/03/2024", "25/03/2024", MARCH_4, MARCH_25),
                column("v", "3/4/2024 12:00 AM", "3/25/2024 1:00:00 PM", MARCH_4, MARCH_25.plusSeconds(13 * 3600)),
                column("v", "04.03.2024", "2024/3/25", MARCH_4, MARCH_25),
                column("v", "4 Mar 2024", "\"March 25, 2024\"", MARCH_4, MARCH_25),
                column("v:int", "007", "12.0", 7L, 12L),
                column("v:double", "1", "+2.", 1.0, 2.0),
                column("v:String", "1", "true", "1", "true"),
                column("v:boolean", "1", "No", true, false),
                column("v:int[]", "1; 2", "\"\"", List.of(1L, 2L), List.of()),
                column("v:String(set)[]", "a;b", "c", List.of("a", "b"), List.of("c")),
                column("v:date[]", "2024-03-04;25 Mar 2024", "", List.of(MARCH_4, MARCH_25), null));
    }

    @ParameterizedTest
    @MethodSource("columns")
    void choosesTheNarrowestTypeThatLosesNothing(String text, List<Object> expected) {
        try (ImportedGraph graph = imports.load(imports.request(text))) {
            assertThat(graph.column("v")).isEqualTo(expected);
        }
    }

    @Test
    void namesTheOneLateCellThatMakesAColumnText() {
        String numbers =
                IntStream.range(0, 5000).mapToObj(i -> i + "," + i + "\n").collect(Collectors.joining());
        try (ImportedGraph graph = imports.load(imports.request("id,v\n" + numbers + "5000,n/a\n"))) {
            assertThat(graph.column("v")).startsWith("0").endsWith("n/a");
            assertThat(imports.local(graph.warnings()))
                    .isEqualTo("v.csv line 5002: 'n/a' in the column v is not a number, so the whole column is text.");
            assertThat(graph.summary.files().get(0).columns())
                    .containsExactly(new ColumnSummary("id", "integer"), new ColumnSummary("v", "text"));
        }
    }

    @Test
    void asksForTheOrderOfDatesUnlessAnotherColumnShowsIt() {
        String text = "id,v\n1,03/04/2024\n";
        assertThat(imports.refusal(imports.request(text))).contains("v.csv line 2", "'03/04/2024'", "--date-order");
        assertValues(imports.request(text).dateOrder(DateOrder.MDY), MARCH_4);
        assertValues(imports.request("id,v,w\n1,03/04/2024,03/25/2024\n"), MARCH_4);
    }

    @Test
    void asksForTheDecimalMarkUnlessAnotherColumnShowsIt() {
        assertThat(imports.refusal(imports.request("id;v\n1;1.234\n"))).contains("line 2", "'1.234'", "--decimal");
        assertThat(imports.refusal(imports.request("id,v\n1,\"1,234\"\n"))).contains("'1,234'", "--decimal");
        assertValues(imports.request("id;v\n1;1.234\n").decimalMark(DecimalMark.COMMA), 1234L);
        assertValues(imports.request("id;v;w\n1;1.234;0,5\n"), 1234L);
        assertValues(imports.request("id;v;w\n1;1.234;0.5\n"), 1.234);
    }

    @Test
    void keepsAPairAsTextBesideNumbersWithPoints() {
        assertValues(imports.request("id,v,w\n1,\"1,2\",0.5\n"), "1,2");
    }

    @Test
    void givesAColumnOneTypeAcrossFilesWithTheSameLabel() {
        assertValues(
                imports.request("id,v\n1,10115\n").vertices(imports.vertices("V=more.csv", "id,V\n2,01067\n")),
                "10115",
                "01067");
    }

    private static void assertValues(ImportRequest.Builder request, Object... expected) {
        try (ImportedGraph graph = imports.load(request)) {
            assertThat(graph.column("v")).containsExactly(expected);
        }
    }

    private static Arguments text(String first, String second) {
        return column("v", first, second, first, second);
    }

    private static Arguments column(String header, String first, String second, Object one, Object other) {
        return arguments("id," + header + "\n1," + first + "\n2," + second + "\n", Arrays.asList(one, other));
    }
}
