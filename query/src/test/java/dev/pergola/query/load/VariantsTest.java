package dev.pergola.query.load;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each sample, saved again in the ways that people and their programs save files. It runs in a foreign locale and zone. */
@Isolated
class VariantsTest extends ImportFixture {
    private static final Locale USUAL_LOCALE = Locale.getDefault();
    private static final TimeZone USUAL_ZONE = TimeZone.getDefault();

    @BeforeAll
    static void travel() {
        Locale.setDefault(Locale.forLanguageTag("tr-TR-u-nu-arab"));
        TimeZone.setDefault(TimeZone.getTimeZone("America/St_Johns"));
    }

    @AfterAll
    static void comeBack() {
        Locale.setDefault(USUAL_LOCALE);
        TimeZone.setDefault(USUAL_ZONE);
    }

    @ParameterizedTest
    @EnumSource(Sample.class)
    void readsTheCleanFileFromAnOddFolder(Sample sample) {
        String name = "Q1 (final) [2] #x/" + sample.fileName.replaceFirst("\\..*", "")
                + sample.fileName.substring(1).toUpperCase(Locale.ROOT);
        imports.write(name, sample.bytes(sample.rows()));
        assertThat(imports.show(ImportRequest.builder().graph(imports.path(name))))
                .startsWith(sample.graph());
    }

    @ParameterizedTest
    @EnumSource(names = "XLSX", mode = EnumSource.Mode.EXCLUDE)
    void readsOtherEncodingsAndLineEnds(Sample sample) {
        String text = sample.text(sample.rows());
        assertSame(sample, ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(UTF_16LE));
        assertSame(sample, ("\uFEFF" + text.replace("\n", "\r").strip()).getBytes(UTF_16BE));
        assertSame(sample, ("\uFEFF" + text.replace("\n", " \n  \r\n\n")).getBytes(UTF_8));
        Charset chinese = Charset.forName("GB18030");
        assertThat(imports.refusal(imports.graph(sample.fileName, text.getBytes(chinese))))
                .contains(" line ", "--encoding");
        assertThat(imports.show(
                        imports.graph(sample.fileName, text.getBytes(chinese)).encoding(chinese)))
                .startsWith(sample.graph());
        assertThat(imports.refusal(imports.graph(
                        sample.fileName,
                        text.replace("ë", "e").replaceAll("[^\\p{ASCII}]", "").getBytes(UTF_16LE))))
                .contains("--encoding");
    }

    @ParameterizedTest
    @EnumSource(names = {"VERTEX_CSV", "EDGE_CSV"})
    void readsOtherDelimiters(Sample sample) {
        assertSame(sample, Sample.delimited(sample.rows(), "\t", cell -> false).getBytes(UTF_8));
        assertSame(sample, Sample.delimited(sample.rows(), " | ", cell -> false).getBytes(UTF_8));
        assertSame(
                sample,
                ("sep=;\n" + Sample.delimited(numbers(sample, Locale.GERMANY), ";", cell -> true)).getBytes(UTF_8));
    }

    @ParameterizedTest
    @EnumSource(names = {"VERTEX_CSV", "EDGE_CSV", "XLSX"})
    void readsOtherLayoutsAndNumbers(Sample sample) {
        List<List<Object>> rows = sample.rows();
        rows.get(0)
                .replaceAll(name -> " "
                        + (name.toString().matches("id|source|target")
                                ? name.toString().toUpperCase(Locale.ROOT)
                                : name)
                        + " ");
        rows.forEach(Collections::reverse);
        rows.forEach(row -> row.add(0, ""));
        rows.add(2, List.of());
        rows.addAll(
                0,
                List.of(
                        List.of("Report"),
                        List.of("Exported", "Monday"),
                        List.of(),
                        List.of("", "Values", "", "Keys")));
        assertSame(sample, sample.bytes(rows));
        assertSame(sample, sample.bytes(numbers(sample, Locale.US)));
        assertSame(sample, sample.bytes(numbers(sample, Locale.FRANCE)));
        assertSame(
                sample,
                sample.bytes(changed(
                        sample,
                        "score",
                        score -> score.toString().replace('-', '\u2212').replace('5', '\uFF15'))));
    }

    @ParameterizedTest
    @EnumSource(Sample.class)
    void readsOtherDatesOrAsks(Sample sample) {
        for (String pattern : List.of("M/d/yyyy", "d MMM yyyy")) {
            DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern, Locale.US);
            assertSame(
                    sample,
                    sample.bytes(changed(sample, "day", day -> format.format(LocalDate.parse(day.toString())))));
        }
        assertThat(imports.refusal(
                        imports.graph(sample.fileName, sample.bytes(changed(sample, "day", day -> "03/04/2024")))))
                .contains("'03/04/2024' in the column day", "--date-order");
    }

    @ParameterizedTest
    @EnumSource(Sample.class)
    void reportsAnOddCellWithItsLine(Sample sample) {
        assertThat(imports.show(imports.graph(
                        sample.fileName,
                        sample.bytes(changed(sample, "visits", visits -> visits.equals(7L) ? "n/a" : visits)))))
                .containsPattern((sample == Sample.NDJSON ? "2" : sample == Sample.GRAPHML ? "10" : "3")
                        + ": 'n/a' in the column visits is not");
    }

    @ParameterizedTest
    @EnumSource(names = {"VERTEX_CSV", "EDGE_CSV", "XLSX"})
    void noticesSerialNumbersForDates(Sample sample) {
        byte[] serials = sample.bytes(changed(
                sample,
                "day",
                day -> ChronoUnit.DAYS.between(LocalDate.of(1899, 12, 30), LocalDate.parse(day.toString()))));
        assertThat(imports.show(imports.graph(sample.fileName, serials)))
                .contains("2: '32936' in the column day", "--type day=date");
        assertThat(imports.show(imports.graph(sample.fileName, serials).columnType("day", "date")))
                .startsWith(sample.graph());
    }

    @ParameterizedTest
    @EnumSource(names = {"VERTEX_CSV", "EDGE_CSV", "XLSX"})
    void refusesUnitsAndTotalsOrRejectsThem(Sample sample) {
        List<List<Object>> rows = sample.rows();
        List<Object> units = new ArrayList<>(rows.get(0));
        units.replaceAll(name -> Map.of("name", "", "day", "yyyy-mm-dd", "score", "m", "visits", "[1/year]")
                .getOrDefault(name, "-"));
        List<Object> totals = new ArrayList<>(rows.get(0));
        totals.replaceAll(name -> Map.of("id", "Total", "source", "TOTAL", "target", "6", "score", "1231.875")
                .getOrDefault(name, ""));
        rows.add(1, units);
        rows.add(totals);
        ImportRequest.Builder request = imports.graph(sample.fileName, sample.bytes(rows));
        assertThat(imports.refusal(request))
                .contains(" 2: this looks like a row of units")
                .containsPattern(" 6: .* a row of totals");
        assertThat(imports.show(request.rejects(imports.path("rejects.csv"))))
                .startsWith(sample.graph())
                .contains("2 rows were rejected");
    }

    @ParameterizedTest
    @ValueSource(strings = {"M/d/yy", "dd.MM.yy", "d-MMM-yy", "EEE, d MMM yyyy", "EEEE, MMMM d, yyyy", "yyyy年M月d日"})
    void readsRarerDatesAndAsksAboutCenturies(String pattern) {
        Sample sample = Sample.VERTEX_CSV;
        DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern, Locale.US);
        ImportRequest.Builder request = imports.graph(
                sample.fileName,
                sample.bytes(changed(sample, "day", day -> format.format(LocalDate.parse(day.toString())))));
        if (!pattern.contains("yyyy")) {
            assertThat(imports.show(request)).contains("line 2", "four digits, or with --type day=date");
            request.columnType("day", "date");
        }
        assertThat(imports.show(request)).isEqualTo(sample.graph());
    }

    @Test
    void takesShortIdsAndGapsInTheFirstRowForData() {
        assertThat(imports.show(imports.graph("e.csv", "from,to,km\ns,m,-\nm,t,2\n")))
                .contains("s e m {km=-}");
    }

    @Test
    void reportsManyOddCellsAmongMoreNumbers() {
        String rows = IntStream.range(0, 600)
                .mapToObj(i -> i + "," + (i % 3 == 2 ? "(1.5)" : "1.5") + "\n")
                .collect(Collectors.joining());
        assertThat(imports.show(imports.request("id,n\n" + rows)))
                .contains("line 4: '(1.5)' in the column n is not a number (nor are at least 100 more)");
    }

    private static void assertSame(Sample sample, byte[] saved) {
        assertThat(imports.show(imports.graph(sample.fileName, saved))).startsWith(sample.graph());
    }

    private static List<List<Object>> numbers(Sample sample, Locale locale) {
        List<List<Object>> rows = changed(sample, "score", score -> String.format(locale, "%,.3f", (Double) score));
        return changed(rows, "visits", visits -> String.format(locale, "%,d", (Long) visits));
    }

    private static List<List<Object>> changed(Sample sample, String column, UnaryOperator<Object> change) {
        return changed(sample.rows(), column, change);
    }

    private static List<List<Object>> changed(List<List<Object>> rows, String column, UnaryOperator<Object> change) {
        int cell = rows.get(0).indexOf(column);
        rows.stream().skip(1).forEach(row -> row.set(cell, change.apply(row.get(cell))));
        return rows;
    }
}
