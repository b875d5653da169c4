package dev.pergola.query.load;

import dev.pergola.query.format.JsonValueReader;
import dev.pergola.query.load.table.Column;
import dev.pergola.query.load.table.Row;
import dev.pergola.storage.value.Literals;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the labels in one table's cells. */
final class LabelCells {
    private static final int MAX_COMPARED = 1000;

    private final InputFile file;
    private final Map<String, String> spellings = new HashMap<>();
    private final Set<String> reported = new HashSet<>();

    LabelCells(InputFile file) {
        this.file = file;
    }

    /** Equal for cells that give the same labels, and quick to get. */
    static Object key(Row row, Column column) {
        Object value = row.value(column.position());
        return value instanceof String || value instanceof List<?> ? value : row.text(column.position());
    }

    /**
     * An export's are as they are written, in a JSON array if one is awkward. Other files' lose their spaces, and have one
     * spelling for each accent.
     *
     * @param several whether semicolons part them
     */
    List<String> read(Row row, Column column, boolean several) {
        int cell = column.position();
        Object value = row.value(cell);
        boolean exact = file.header().exact();
        if (value == null && exact && row.text(cell).startsWith("[")) {
            value = JsonValueReader.PLAIN.readOrText(row.text(cell), "The label");
        }
        Stream<String> names = value instanceof List<?> list
                ? list.stream().map(String::valueOf)
                : several && value == null ? Stream.of(row.text(cell).split(";", -1)) : Stream.of(row.text(cell));
        List<String> labels = names.map(name -> exact ? name : Normalizer.normalize(name.strip(), Normalizer.Form.NFC))
                .filter(name -> !name.isEmpty())
                .toList();
        if (!exact) {
            labels.forEach(label -> compare(label, row));
        }
        return labels;
    }

    /** Makes known how the graph spells a label. */
    void expect(String label) {
        spellings.putIfAbsent(plain(label), label);
    }

    private static String plain(String label) {
        return ElementTable.folded(Normalizer.normalize(label, Normalizer.Form.NFKC))
                .replaceFirst("\\.$", "");
    }

    /** Labels that differ only in letter case, width or a last full stop were likely meant as one. */
    private void compare(String label, Row row) {
        if (spellings.size() < MAX_COMPARED) {
            String plain = plain(label);
            String other = spellings.putIfAbsent(plain, label);
            if (other != null && !other.equals(label) && reported.add(plain)) {
                file.warn(
                        row.line(),
                        "the label " + Literals.show(label) + " is spelled almost as " + Literals.show(other)
                                + " is, and stays a label of its own.");
            }
        }
    }
}
