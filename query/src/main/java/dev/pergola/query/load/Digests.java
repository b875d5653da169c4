package dev.pergola.query.load;

import dev.pergola.query.load.table.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The SHA-256 digests, in hexadecimal, by which an import knows what it has read before. */
final class Digests {
    private final ImportRequest request;
    private final Map<Path, String> contents = new ConcurrentHashMap<>();

    Digests(ImportRequest request) {
        this.request = request;
    }

    static String of(@Nullable Object... parts) {
        MessageDigest digest = sha256();
        for (Object part : parts) {
            digest.update((part + "\0").getBytes(StandardCharsets.UTF_8));
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    /** Equal for files of the same content, gzipped or not. */
    String ofContent(Source source) {
        return contents.computeIfAbsent(source.path(), unused -> read(source));
    }

    /** Stands for a table's rows, but not for its file's name, nor for how it was found. */
    String ofRows(InputFile file) {
        return of(
                ofContent(file.source()),
                file.sheet(),
                file.header().contents(),
                file.header().cells());
    }

    /** The same, and for how its cells become values. */
    String ofValues(InputFile file) {
        return of(
                ofRows(file),
                file.header().columns(),
                request.encoding(),
                request.decimalMark(),
                request.dateOrder(),
                request.zones());
    }

    private static String read(Source source) {
        MessageDigest digest = sha256();
        try (InputStream content = source.content(Source.UNCOUNTED)) {
            content.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        } catch (IOException reportedByTheReading) {
            return of(UUID.randomUUID());
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
