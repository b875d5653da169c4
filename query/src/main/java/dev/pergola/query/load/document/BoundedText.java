package dev.pergola.query.load.document;

import dev.pergola.query.load.table.UnreadableTable;
import java.io.Reader;
import org.apache.commons.io.input.ProxyReader;

/** A document's text, which stops a parser that takes too much of it for one element. */
final class BoundedText extends ProxyReader {
    private static final int LIMIT_MEBIBYTES = 32;
    /** Escapes make a record of the largest size up to six times as long. */
    private static final int EXPORT_LIMIT_MEBIBYTES = 128;

    private int limitMebibytes = LIMIT_MEBIBYTES;
    private long taken;
    private long line;

    BoundedText(Reader text) {
        super(text);
    }

    void allowExportedRecords() {
        limitMebibytes = EXPORT_LIMIT_MEBIBYTES;
    }

    /** Counts anew, for what starts on this line. */
    void restart(long startingLine) {
        taken = 0;
        line = startingLine;
    }

    @Override
    protected void afterRead(int count) {
        taken += Math.max(0, count);
        if (taken > (long) limitMebibytes << 20) {
            throw new UnreadableTable(
                    line, "one element is past the limit of " + limitMebibytes + " MiB of text. Make it smaller.");
        }
    }
}
