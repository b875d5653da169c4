package dev.pergola.storage.keyspace.leveldb;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pergola.storage.disk.FolderLock;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.keyspace.Keyspace;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.Assertions;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Keyspaces seen as maps of Latin-1 text, which sorts as its bytes do, and ways to damage their files. */
public final class Stores {
    static final byte[] FIRST = {};
    static final byte[] END = {-1, -1, -1, -1, -1, -1, -1, -1, -1};

    private Stores() {}

    public static byte[] bytes(String text) {
        return text.getBytes(ISO_8859_1);
    }

    static String text(byte[] bytes) {
        return new String(bytes, ISO_8859_1);
    }

    /** Text that does not compress. */
    static String noise(Random random, int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return text(bytes);
    }

    public static void put(Keyspace keyspace, String key, String value) {
        putAll(keyspace, Map.of(key, value));
    }

    static void putAll(Keyspace keyspace, Map<String, String> entries) {
        KeyBatch batch = new KeyBatch();
        entries.forEach((key, value) -> batch.put(bytes(key), bytes(value)));
        keyspace.write(batch);
    }

    static NavigableMap<String, String> contents(KeyView view) {
        NavigableMap<String, String> contents = new TreeMap<>();
        for (KeyValue entry : view.scan(FIRST, END)) {
            contents.put(text(entry.key()), text(entry.value()));
        }
        return contents;
    }

    public static NavigableMap<String, String> contents(Keyspace keyspace) {
        try (KeyView view = keyspace.view()) {
            return contents(view);
        }
    }

    static NavigableMap<String, String> contents(Path folder) {
        try (Keyspace keyspace = LevelDbKeyspace.open(folder)) {
            return contents(keyspace);
        }
    }

    /** The files whose names hold the text, in order. */
    static List<Path> files(Path folder, String part) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.getFileName().toString().contains(part))
                    .sorted()
                    .toList();
        }
    }

    static Path onlyFile(Path folder, String part) throws IOException {
        List<Path> files = files(folder, part);
        Assertions.assertThat(files).hasSize(1);
        return files.get(0);
    }

    /** Copying an open keyspace that is at rest gives the files that a kill would leave. */
    static Path copy(Path from, Path to) throws IOException {
        Files.createDirectories(to);
        for (Path file : filesButLocks(from)) {
            Files.copy(file, to.resolve(file.getFileName()));
        }
        return to;
    }

    /** Equal for two states of a folder only if no file differs. */
    static Map<Path, Integer> fingerprint(Path folder) throws IOException {
        Map<Path, Integer> hashes = new TreeMap<>();
        for (Path file : filesButLocks(folder)) {
            hashes.put(file, Arrays.hashCode(Files.readAllBytes(file)));
        }
        return hashes;
    }

    static void flipBit(Path file, long position, int bit) throws IOException {
        try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
            open.seek(position);
            int old = open.read();
            open.seek(position);
            open.write(old ^ (1 << bit));
        }
    }

    static void setLength(Path file, long length) throws IOException {
        try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
            open.setLength(length);
        }
    }

    public static AbstractThrowableAssert<?, ?> assertFails(ErrorCode code, ThrowingCallable call) {
        return assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        CodedException.class,
                        e -> Assertions.assertThat(e.code()).as(e.getMessage()).isEqualTo(code));
    }

    /** The folder must be refused as damaged, and left as it is. */
    static void assertRefused(Path folder) throws IOException {
        Map<Path, Integer> before = fingerprint(folder);
        assertFails(ErrorCode.CORRUPT_STORE, () -> LevelDbKeyspace.open(folder).close());
        Assertions.assertThat(fingerprint(folder)).isEqualTo(before);
    }

    private static List<Path> filesButLocks(Path folder) throws IOException {
        return files(folder, "").stream()
                .filter(file -> !file.endsWith("LOCK") && !file.endsWith(FolderLock.FILE))
                .toList();
    }
}
