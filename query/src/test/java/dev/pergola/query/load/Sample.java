package dev.pergola.query.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Small files of each format, which tests save again in other ways. */
enum Sample {
    VERTEX_CSV("v.csv"),
    EDGE_CSV("e.csv"),
    XLSX("v.xlsx"),
    JSON("g.json"),
    NDJSON("g.ndjson"),
    GRAPHML("g.graphml");

    private static final List<List<Object>> VALUES = List.of(
            List.of("name", "day", "score", "visits", "ok"),
            List.of("Zoë Łąka 東京 Ирина 😀", "1990-03-04", 1234.5, 12_000L, true),
            List.of("Lee, Ann", "1985-12-25", -3.125, 7L, false),
            List.of("Ivy", "2001-07-09", 0.5, 1_500_300L, true));

    private static final List<String> PROPERTIES = List.of(
            "day=1990-03-04T00:00:00Z, %sname=Zoë Łąka 東京 Ирина 😀, ok=true, score=1234.5, visits=12000",
            "day=1985-12-25T00:00:00Z, %sname=Lee, Ann, ok=false, score=-3.125, visits=7",
            "day=2001-07-09T00:00:00Z, %sname=Ivy, ok=true, score=0.5, visits=1500300");

    final String fileName;

    Sample(String fileName) {
        this.fileName = fileName;
    }

    /** The header and the rows, in lists that the caller may change. */
    List<List<Object>> rows() {
        List<List<Object>> rows = new ArrayList<>();
        for (long i = 0; i < VALUES.size(); i++) {
            List<Object> keys = this == EDGE_CSV
                    ? i == 0 ? List.of("source", "target") : List.of(i, i % 3 + 1)
                    : List.of(i == 0 ? "id" : i);
            rows.add(new ArrayList<>(
                    Stream.concat(keys.stream(), VALUES.get((int) i).stream()).toList()));
        }
        return rows;
    }

    /** What {@link Imports#show} gives for the clean file, without warnings. */
    String graph() {
        StringBuilder lines = new StringBuilder();
        for (int id = 1; id <= 3; id++) {
            String label = this == VERTEX_CSV || this == XLSX ? "v" : "Node";
            String properties =
                    this == EDGE_CSV ? "id=" + id : PROPERTIES.get(id - 1).replace("%s", "id=" + id + ", ");
            lines.append(label).append(" {").append(properties).append("}\n");
        }
        for (int id = 1; id <= 3 && this == EDGE_CSV; id++) {
            lines.append(
                    id + " e " + (id % 3 + 1) + " {" + PROPERTIES.get(id - 1).replace("%s", "") + "}\n");
        }
        return lines + (this == JSON || this == NDJSON || this == GRAPHML ? "1 g 2 {}\n" : "");
    }

    byte[] bytes(List<List<Object>> rows) {
        return this == XLSX ? Workbooks.of(Map.of("Sheet1", rows)) : text(rows).getBytes(UTF_8);
    }

    String text(List<List<Object>> rows) {
        String edge = "{\"source\": 1, \"target\": 2}";
        return switch (this) {
            case VERTEX_CSV, EDGE_CSV, XLSX -> delimited(rows, ",", cell -> cell.contains(","));
            case JSON -> "{\"nodes\": [\n" + String.join(",\n", objects(rows)) + "],\n\"links\": [" + edge + "]}\n";
            case NDJSON -> String.join("\n", objects(rows)) + "\n" + edge + "\n";
            case GRAPHML ->
                "<?xml version='1.0' encoding='UTF-8'?>\n<graphml><graph>\n" + nodes(rows)
                        + "<edge source='1' target='2'/>\n</graph></graphml>\n";
        };
    }

    static String delimited(List<List<Object>> rows, String delimiter, Predicate<String> quoted) {
        return rows.stream()
                .map(row -> row.stream()
                        .map(Object::toString)
                        .map(cell -> quoted.test(cell) ? '"' + cell + '"' : cell)
                        .collect(Collectors.joining(delimiter, "", "\n")))
                .collect(Collectors.joining());
    }

    private static List<String> objects(List<List<Object>> rows) {
        return rows.stream()
                .skip(1)
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(i -> "\"" + rows.get(0).get(i) + "\": "
                                + (row.get(i) instanceof String text ? '"' + text + '"' : row.get(i)))
                        .collect(Collectors.joining(", ", "{", "}")))
                .toList();
    }

    private static String nodes(List<List<Object>> rows) {
        return rows.stream()
                .skip(1)
                .map(row -> IntStream.range(1, row.size())
                        .mapToObj(i -> "<data key='" + rows.get(0).get(i) + "'>" + row.get(i) + "</data>\n")
                        .collect(Collectors.joining("", "<node id='" + row.get(0) + "'>\n", "</node>\n")))
                .collect(Collectors.joining());
    }
}
