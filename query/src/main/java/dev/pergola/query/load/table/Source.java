package dev.pergola.query.load.table;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file that can be read any number of times, also at once. If it is gzipped, its content is what that unpacks to.
 *
 * @param name for messages
 * @param fileName without its folders; null for standard input and other pipes
 * @param encoding of its text, unless it starts with a byte-order mark
 */
public record Source(String name, @Nullable String fileName, Path path, Charset encoding) {
    /** For a reading whose progress is of no interest. */
    public static final LongConsumer UNCOUNTED = bytes -> {};

    private static final byte[] GZIP = {0x1f, (byte) 0x8b};
    private static final Pattern HIDDEN = Pattern.compile("(^|[/\\\\])(\\.(?!\\.?[/\\\\])|~\\$|__MACOSX[/\\\\])");
    private static final int BUFFER_BYTES = 1 << 16;
    private static final char REPLACEMENT = '\uFFFD';

    /** The file's name without its extensions for format and compression. */
    public @Nullable String stem() {
        String stem = FilenameUtils.removeExtension(unpackedName());
        return stem.isBlank() ? null : stem;
    }

    /** In lower case, and perhaps empty; that of {@code a.csv.gz} is {@code csv}. */
    public String extension() {
        String unpacked = unpackedName();
        int dot = unpacked.lastIndexOf('.');
        return dot < 0 ? "" : unpacked.substring(dot + 1).toLowerCase(Locale.ROOT);
    }

    /** The size of the file, which is what a reading counts. */
    public long bytes() {
        try {
            return Files.size(path);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** The first bytes of the content, each as one character. */
    public String start(int bytes) {
        try (InputStream in = content(UNCOUNTED)) {
            return new String(in.readNBytes(bytes), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** Whether a path within a folder or an archive is what file managers, archivers and open spreadsheets leave. */
    public static boolean isHidden(String inner) {
        return HIDDEN.matcher(inner).find();
    }

    /** The content in a file of its own, for a reader that seeks. */
    Path plainFile(TemporaryFiles temporary) throws IOException {
        try (InputStream content = content(UNCOUNTED)) {
            return isGzipped() ? temporary.copyOf(content) : path;
        }
    }

    private boolean isGzipped() throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            return Arrays.equals(in.readNBytes(GZIP.length), GZIP);
        }
    }

    /** The bytes, unpacked if they are gzipped. */
    public InputStream content(LongConsumer moreBytesRead) throws IOException {
        boolean gzipped = isGzipped();
        InputStream counted = new BufferedInputStream(
                new ProxyInputStream(Files.newInputStream(path)) {
                    @Override
                    protected void afterRead(int count) {
                        moreBytesRead.accept(Math.max(0, count));
                    }
                },
                BUFFER_BYTES);
        try {
            return gzipped ? new GZIPInputStream(counted, BUFFER_BYTES) : counted;
        } catch (IOException | RuntimeException e) {
            counted.close();
            throw e;
        }
    }

    /** Bytes that do not decode make it throw what {@link #unreadable} explains. */
    public Reader text(LongConsumer moreBytesRead) throws IOException {
        return text(moreBytesRead, CodingErrorAction.REPORT);
    }

    /** Says why a reading failed, and what to do. */
    public UnreadableTable unreadable(IOException cause) {
        if (cause instanceof CharacterCodingException) {
            return undecodable(cause);
        } else if (cause instanceof NoSuchFileException) {
            return new UnreadableTable(0, "there is no such file.", cause);
        } else if (cause instanceof ZipException || cause instanceof EOFException) {
            return new UnreadableTable(0, "the compressed file is damaged or cut short. Get it again.", cause);
        }
        String reason = cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage();
        return new UnreadableTable(0, "the file cannot be read: " + reason + ".", cause);
    }

    /** A decoder works ahead of the parser, so the line takes a second look. */
    private UnreadableTable undecodable(IOException cause) {
        try (InputStreamReader text = text(UNCOUNTED, CodingErrorAction.REPLACE);
                LineNumberReader lines = new LineNumberReader(text)) {
            int character;
            do {
                character = lines.read();
            } while (character >= 0 && character != REPLACEMENT);
            return new UnreadableTable(
                    lines.getLineNumber() + 1L,
                    "these bytes are not " + Charset.forName(text.getEncoding()) + " text. Name the file's encoding"
                            + " with --encoding, such as --encoding windows-1252, or save it in UTF-8.",
                    cause);
        } catch (IOException e) {
            return unreadable(e);
        }
    }

    private InputStreamReader text(LongConsumer moreBytesRead, CodingErrorAction onBadBytes) throws IOException {
        InputStream content = content(moreBytesRead);
        try {
            BOMInputStream bytes = BOMInputStream.builder()
                    .setInputStream(content)
                    .setByteOrderMarks(
                            ByteOrderMark.UTF_8,
                            ByteOrderMark.UTF_16LE,
                            ByteOrderMark.UTF_16BE,
                            ByteOrderMark.UTF_32LE,
                            ByteOrderMark.UTF_32BE)
                    .get();
            Charset charset = bytes.hasBOM() ? Charset.forName(bytes.getBOMCharsetName()) : encoding;
            return new InputStreamReader(
                    bytes, charset.newDecoder().onMalformedInput(onBadBytes).onUnmappableCharacter(onBadBytes));
        } catch (IOException | RuntimeException e) {
            content.close();
            throw e;
        }
    }

    /** The file's name without {@code .gz}; empty for a pipe. */
    public String unpackedName() {
        return fileName == null ? "" : fileName.replaceFirst("(?i)\\.gz$", "");
    }
}
