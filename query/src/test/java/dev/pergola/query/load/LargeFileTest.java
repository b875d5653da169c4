package dev.pergola.query.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Files that are parsed in chunks if there are over two cores, and whose telling cell comes late. */
class LargeFileTest extends ImportFixture {
    private static final int ROWS = 30_000;

    @Test
    void theLastCellDecidesAnInferredType() {
        try (ImportedGraph graph = imports.load(imports.request(rows("id,v", "\"0\n7\"")))) {
            assertThat(graph.column("v")).hasSize(ROWS + 1).startsWith("100000").endsWith("0\n7");
            assertThat(graph.warnings()).contains("line " + (ROWS + 2));
        }
    }

    @Test
    void aFaultOfTheParserKeepsItsLine() {
        assertThat(imports.refusal(imports.request(rows("id,v", "\"open"))))
                .contains("line " + (ROWS + 2), "never closed");
    }

    @Test
    void aLateCellSettlesTheDecimalMarkOfDeclaredIntegers() {
        try (ImportedGraph graph = imports.load(imports.request(rows("id:ID{id-type:long},v:int", "1.234.567")))) {
            assertThat(graph.column("v")).startsWith(100_000L).endsWith(1_234_567L);
        }
    }

    @Test
    void aLateCellIsStillReportedAfterThePointHasWon() {
        try (ImportedGraph graph = imports.load(imports.request(settled("\"1,234.5\"", "7")))) {
            assertThat(graph.column("v")).startsWith(0.5).endsWith(1234.5);
            assertThat(graph.warnings())
                    .contains("line " + (ROWS + 2), "1,234.5")
                    .containsOnlyOnce("in the column day");
        }
    }

    @Test
    void aLateCellSettlesTheMarkOfIntegersBesideSettledColumns() {
        try (ImportedGraph graph = imports.load(imports.request(settled("1.5", "1.234.567")))) {
            assertThat(graph.column("v")).startsWith(0.5).endsWith(1.5);
            assertThat(graph.column("n")).startsWith(0L).endsWith(1_234_567L);
        }
    }

    /** Its first rows leave nothing open. The column of days is text, with a warning. */
    private static String settled(String lastFloat, String lastInteger) {
        return IntStream.range(0, ROWS)
                .mapToObj(id -> "k%05d,%d.5,%d,01/02/24%n".formatted(id, id, id))
                .collect(Collectors.joining(
                        "", "id,v:double,n:int,day\n", "last," + lastFloat + "," + lastInteger + ",x\n"));
    }

    private static String rows(String header, String lastCell) {
        return IntStream.range(0, ROWS)
                .mapToObj(id -> id + "," + (100_000 + id) + "\n")
                .collect(Collectors.joining("", header + "\n", ROWS + "," + lastCell + "\n"));
    }
}
