package dev.pergola.query.load.table;

import java.io.IOException;
import java.io.Reader;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.function.Predicate;

/** The rows of a file that has spaces or tabs between its fields, and no quotes. */
record SpacedFile(Source source) implements RowFile {

    @Override
    public void read(Predicate<Row> visitor, LongConsumer moreBytesRead) {
        Row row = new Row();
        char[] buffer = new char[1 << 14];
        char[] line = new char[256];
        int length = 0;
        long number = 1;
        char previous = 0;
        try (Reader text = new CsvText(source.text(moreBytesRead))) {
            for (int count = text.read(buffer); count >= 0; count = text.read(buffer)) {
                for (int i = 0; i < count; previous = buffer[i++]) {
                    char character = buffer[i];
                    if (character == '\r' || (character == '\n' && previous != '\r')) {
                        if (!visitor.test(split(row, number++, line, length))) {
                            return;
                        }
                        length = 0;
                    } else if (length == RowCollector.MAX_RECORD_BYTES) {
                        throw new UnreadableTable(number, "the line is past the limit of 16 MiB. Split it.");
                    } else if (character != '\n') {
                        line = length < line.length ? line : Arrays.copyOf(line, 2 * length);
                        line[length++] = character;
                    }
                }
            }
        } catch (IOException e) {
            throw source.unreadable(e);
        }
    }

    private static Row split(Row row, long number, char[] line, int length) {
        row.begin(number);
        int start = 0;
        for (int i = 0; i <= length; i++) {
            if (i == length || Row.isSpace(line[i])) {
                if (i > start) {
                    row.add(line, start, i - start, false, false);
                }
                start = i + 1;
            }
        }
        return row;
    }
}
