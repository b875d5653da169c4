package dev.pergola.query.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.query.load.Workbooks.Formatted;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WorkbookImportTest extends ImportFixture {

    @Test
    void readsNumbersByTheirFormats() {
        assertThat(imports.show(sheet(
                        List.of("id", "day", "at", "took", "zip", "price", "ok", "note"),
                        List.of(
                                1,
                                new Formatted(45322, "dd.mm.yyyy"),
                                new Formatted(45322.75, "[$-409]d-mmm-yy h:mm"),
                                new Formatted(1.5, "[h]:mm"),
                                new Formatted(1067, "00000"),
                                new Formatted(1.234, "0.00 \"days\";[Red]-0.00"),
                                true,
                                " a_x000D_b "),
                        List.of(2, "2024-02-01", "", "", 20095, 3, false, 7))))
                .isEqualTo("""
                        book {at=2024-01-31T18:00:00Z, day=2024-01-31T00:00:00Z, id=1, note=a\rb, ok=true, price=1.234, took=36:00:00, zip=01067}
                        book {day=2024-02-01T00:00:00Z, id=2, note=7, ok=false, price=3.0, zip=20095}
                        book.xlsx sheet Sheet1 row 2: '01067' in the column zip is not a number, so the whole column is text.
                        book.xlsx sheet Sheet1 row 2: 'a\\u000Db' in the column note is not a number, so the whole column is text.
                        """);
    }

    @Test
    void readsAGraphFromSeveralSheets() {
        byte[] book = Workbooks.of(Map.of(
                "About", List.of(List.of("Made by hand")),
                "Blank", List.of(),
                "KNOWS", List.of(List.of("Source", "Target"), List.of(1, 2)),
                "Person",
                        List.of(
                                List.of("", "People", "2024"),
                                List.of(),
                                List.of("", "id", "name"),
                                List.of("", 1, "Ann"),
                                List.of(),
                                List.of("", 2))));
        assertThat(imports.show(imports.graph("book.xlsx", book)))
                .startsWith("Person {id=1, name=Ann}\nPerson {id=2}\n1 KNOWS 2 {}\n")
                .contains(
                        "sheet About row 1: this sheet is left out", "sheet Person row 3: this is taken for the header")
                .doesNotContain("Blank");
        assertThat(imports.show(imports.graph("book.xlsx", book).sheet("knows")))
                .isEqualTo("Node {id=1}\nNode {id=2}\n1 KNOWS 2 {}\n");
        assertThat(imports.refusal(imports.graph("book.xlsx", book).sheet("x")))
                .contains("About, Blank, KNOWS, Person");
    }

    @Test
    void namesTheCauseOfARefusal() {
        assertThat(imports.refusal(sheet(List.of("id", "n"), List.of(1, "=1+1"), List.of(2, 3, 4))))
                .contains("row 2: the formula in B2 has no saved result", "row 3: the row has 3 fields");
        byte[] book = Workbooks.of(Map.of("S", List.of(List.of("id"))));
        assertThat(imports.refusal(imports.graph("cut.xlsx", Arrays.copyOf(book, 200))))
                .contains("no xlsx workbook");
        assertThat(imports.refusal(imports.graph("old.xls", new byte[] {(byte) 0xD0, (byte) 0xCF, 0x11, (byte) 0xE0})))
                .contains("Save it as .xlsx");
        assertThat(imports.refusal(imports.graph("big.xlsx", book).memoryBytes(10)))
                .contains("--memory");
    }

    @Test
    void reportsABlankResultOfAFormulaAndStrictDates() throws IOException {
        assertThat(imports.show(withSecondCell("<c r=\"B2\"><f>1+1</f><v></v></c>")))
                .contains("row 2: the formula in B2 has an empty result");
        assertThat(imports.refusal(withSecondCell("<c r=\"B2\" t=\"d\"><v>2024-01-31T00:00:00</v></c>")))
                .contains("Strict Open XML");
    }

    private static ImportRequest.Builder withSecondCell(String xml) throws IOException {
        ImportRequest.Builder request = sheet(List.of("id", "n"), List.of(1, 2));
        try (FileSystem zip = FileSystems.newFileSystem(imports.path("book.xlsx"))) {
            Path sheet = zip.getPath("xl/worksheets/sheet1.xml");
            Files.writeString(sheet, Files.readString(sheet).replaceFirst("<c r=\"B2\".*?</c>", xml));
        }
        return request;
    }

    private static ImportRequest.Builder sheet(List<?>... rows) {
        return imports.graph("book.xlsx", Workbooks.of(Map.of("Sheet1", List.of(rows))));
    }
}
