package dev.pergola.query.load.table;

import java.io.CharArrayReader;
import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Whole records of a delimited file, which can be parsed apart from the rest.
 *
 * @param lines how many line ends it has, those in quotes included
 */
record CsvChunk(Reader text, int lines) {

    /** Takes the records that end within so many characters. Null, with nothing taken, if none does. */
    static @Nullable CsvChunk take(PushbackReader rest, int limit, char delimiter) throws IOException {
        char[] chars = new char[limit];
        int filled = IOUtils.read(rest, chars);
        int length = 0;
        int lines = 0;
        boolean quoted = false;
        // As for the parser, a quote after other text in its field is an ordinary character. A doubled one toggles
        // twice.
        boolean quoteCounts = true;
        for (int at = 0, lineEnds = 0; at < filled - 1; at++) {
            char character = chars[at];
            if (character == '"') {
                quoted ^= quoteCounts;
            } else if (character == '\n' || (character == '\r' && chars[at + 1] != '\n')) {
                lineEnds++;
                if (!quoted) {
                    quoteCounts = true;
                    length = at + 1;
                    lines = lineEnds;
                }
            } else if (!quoted) {
                quoteCounts = character == delimiter || (character <= ' ' && quoteCounts);
            }
        }
        rest.unread(chars, length, filled - length);
        return length == 0 ? null : new CsvChunk(new CharArrayReader(chars, 0, length), lines);
    }
}
