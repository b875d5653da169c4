package dev.pergola.query.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pergola.query.load.TableInput.Field;
import dev.pergola.storage.bulk.Findings;
import dev.pergola.storage.value.ValueKind;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableInputTest extends ImportFixture {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "code,price,day\na,1.5,2024-01-31\nb,2,\n",
                "Prices\nExported;Monday\n\ncode;price;day\na;1,5;31.01.2024\nb;2;\n",
                "[{\"code\": \"a\", \"price\": 1.5, \"day\": \"2024-01-31\"}, {\"price\": 2, \"code\": \"b\", \"day\": null}]",
                "{\"code\": \"a\", \"price\": 1.5, \"day\": \"2024-01-31\"}\n{\"code\": \"b\", \"price\": 2}"
            })
    void givesTheSameTypedRowsFromEachFormat(String text) {
        try (TableInput table = open(text, new Findings())) {
            assertThat(table.columns())
                    .containsExactly(
                            new Field("code", ValueKind.TEXT, false),
                            new Field("price", ValueKind.FLOAT, false),
                            new Field("day", ValueKind.DATETIME, true));
            assertThat(rows(table, null, null, null))
                    .containsExactly(
                            Arrays.asList("a", 1.5, Instant.parse("2024-01-31T00:00:00Z")),
                            Arrays.asList("b", 2.0, null));
        }
    }

    @Test
    void readsColumnsAsTheKindsThatAreWanted() {
        try (TableInput table = open("zip;price;day\n10115;1.234,50;03/04/2024\n", new Findings())) {
            assertThat(table.names()).containsExactly("zip", "price", "day");
            assertThat(rows(table, ValueKind.TEXT, ValueKind.DECIMAL, ValueKind.TEXT))
                    .containsExactly(List.of("10115", new BigDecimal("1234.50"), "03/04/2024"));
        }
    }

    @Test
    void refusesARowOfUnits() {
        Findings findings = new Findings();
        try (TableInput table = open("code,price,share\n,$,%\na,1,2\n", findings)) {
            assertThat(rows(table, null, null, null)).containsExactly(List.of("a", 1L, 2L));
            assertThatThrownBy(findings::throwErrors).hasMessageContaining("line 2: this looks like a row of units");
        }
    }

    @Test
    void warnsOfAnObjectOfColumns() {
        Findings findings = new Findings();
        open("{\"code\": {\"0\": \"a\", \"1\": \"b\"}}", findings).close();
        assertThat(findings.warnings()).singleElement().asString().contains("orient='records'");
    }

    private static TableInput open(String text, Findings findings) {
        return TableInput.open(
                imports.graph("t", text).build(), findings, imports.database().newScratchFolder());
    }

    private static List<List<Object>> rows(TableInput table, ValueKind... kinds) {
        List<List<Object>> rows = new ArrayList<>();
        table.read(Arrays.asList(kinds), (place, values) -> rows.add(Arrays.asList(values)));
        return rows;
    }
}
