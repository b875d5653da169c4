package dev.pergola.query.load.table;

import java.io.IOException;
import java.io.Reader;

/**
 * A file's text, and then one line feed. FastCSV takes the end of its input for the end of an open quote; after this line
 * feed, a row that only the end of the input finishes is such a row.
 */
final class CsvText extends Reader {
    private final Reader text;
    private boolean lineFeedGiven;
    private boolean ended;

    CsvText(Reader text) {
        this.text = text;
    }

    boolean ended() {
        return ended;
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
        if (length == 0) {
            return 0;
        } else if (lineFeedGiven) {
            ended = true;
            return -1;
        }
        int count = text.read(into, offset, length);
        if (count >= 0) {
            return count;
        }
        lineFeedGiven = true;
        into[offset] = '\n';
        return 1;
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
