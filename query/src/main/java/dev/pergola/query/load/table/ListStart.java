package dev.pergola.query.load.table;

import dev.pergola.storage.value.Literals;
import java.util.List;
import java.util.regex.Pattern;

/** Tells whether the first line of a list is a header in words that no format prescribes, such as {@code u v}. */
enum ListStart {
    DATA,
    HEADER,
    /** Read as data, with a warning. */
    DOUBTFUL;

    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?[:,]?");
    private static final Pattern NAME_OF_IDS =
            Pattern.compile("(?i)(nodes?|vertex|vertices|names?|labels?|keys?)|.*[-_ ](id|name)|(node|vertex|user)id");

    /**
     * A header has no numbers, and its IDs are on no other line. It is surely one if numbers stand below a word.
     *
     * @param first the list's first line, of which {@code ids} cells would be IDs
     * @param below the rows after it
     */
    static ListStart of(List<String> first, List<String> second, int ids, RowFile below) {
        List<String> names = first.subList(0, Math.min(ids, first.size()));
        boolean overNumbers = false;
        for (int cell = 0; cell < first.size(); cell++) {
            if (NUMBER.matcher(first.get(cell)).matches() || first.get(cell).startsWith("{")) {
                return DATA;
            }
            overNumbers |=
                    cell < second.size() && NUMBER.matcher(second.get(cell)).matches();
        }
        boolean mayBeHeader =
                overNumbers || ids > 1 || NAME_OF_IDS.matcher(first.get(0)).matches();
        return !mayBeHeader || occurs(names, below) ? DATA : overNumbers ? HEADER : DOUBTFUL;
    }

    /** What to tell of a line that is not plainly data. */
    String warning(List<String> first, List<String> columns) {
        String line = Literals.show(String.join(" ", first));
        return this == HEADER
                ? line + " is taken for a header, and the columns are read as " + String.join(", ", columns)
                        + ". If that is wrong, write a header with id, or with source and target, as the first line."
                : line + " is read as data, though it may be a header: no other line has its names. If it is one,"
                        + " put # before it.";
    }

    private static boolean occurs(List<String> names, RowFile rows) {
        boolean[] seen = {false};
        rows.read(
                row -> {
                    for (int cell = 0; cell < row.size() && !seen[0]; cell++) {
                        seen[0] = names.contains(row.text(cell));
                    }
                    return !seen[0];
                },
                Source.UNCOUNTED);
        return seen[0];
    }
}
