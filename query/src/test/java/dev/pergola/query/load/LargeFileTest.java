package dev.pergola.query.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Files that are split into cells on another thread, and whose telling cell comes late. */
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

    private static String rows(String header, String lastCell) {
        return IntStream.range(0, ROWS)
                .mapToObj(id -> id + "," + (100_000 + id) + "\n")
                .collect(Collectors.joining("", header + "\n", ROWS + "," + lastCell + "\n"));
    }
}
