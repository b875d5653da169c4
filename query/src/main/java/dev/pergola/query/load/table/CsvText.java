package dev.pergola.query.load.table;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Path;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedInputStream;

/**
 * A file's text, and then one line feed. FastCSV takes the end of its input for the end of an open quote; after this line
 * feed, a row that only the end of the input finishes is such a row.
 */
final class CsvText extends Reader {
    private final BoundedInputStream counted;
    private final Charset charset;
    private final Reader text;
    private boolean lineFeedGiven;
    private boolean ended;

    /** A byte-order mark overrides the encoding. */
    CsvText(Path path, Charset encoding, CodingErrorAction onBadBytes) throws IOException {
        counted = BoundedInputStream.builder().setPath(path).get();
        try {
            BOMInputStream bytes = BOMInputStream.builder()
                    .setInputStream(counted)
                    .setByteOrderMarks(
                            ByteOrderMark.UTF_8,
                            ByteOrderMark.UTF_16LE,
                            ByteOrderMark.UTF_16BE,
                            ByteOrderMark.UTF_32LE,
                            ByteOrderMark.UTF_32BE)
                    .get();
            charset = bytes.hasBOM() ? Charset.forName(bytes.getBOMCharsetName()) : encoding;
            text = new InputStreamReader(
                    bytes, charset.newDecoder().onMalformedInput(onBadBytes).onUnmappableCharacter(onBadBytes));
        } catch (IOException e) {
            counted.close();
            throw e;
        }
    }

    Charset charset() {
        return charset;
    }

    long bytesRead() {
        return counted.getCount();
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
