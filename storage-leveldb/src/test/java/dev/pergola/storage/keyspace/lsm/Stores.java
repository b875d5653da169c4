package dev.pergola.storage.keyspace.lsm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pergola.storage.disk.FolderLock;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.folder.Engines;
import dev.pergola.storage.keyspace.Engine;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.keyspace.Keyspace;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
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
    /** The build runs the tests once for each engine, by setting the system property. */
    public static final Engine ENGINE = Engines.forNewDatabases();

    public static final boolean ON_LEVELDB = ENGINE.name().equals("leveldb");

    static final byte[] FIRST = {};
    static final byte[] END = {-1, -1, -1, -1, -1, -1, -1, -1, -1};

    private Stores() {}

    public static Keyspace create(Path folder) {
        ENGINE.create(folder);
        return open(folder);
    }

    public static Keyspace open(Path folder) {
        return ENGINE.open(folder);
    }

    /** Puts folders where the next log may go, so that the write that starts it fails. Returns them. */
    public static List<Path> blockNextLog(Path folder) throws IOException {
        long log = FileFormat.logNumbers(folder).get(0);
        List<Path> blocks = new ArrayList<>();
        for (long number = log + 1; number < log + 10; number++) {
            blocks.add(Files.createDirectory(FileFormat.log(folder, number)));
        }
        return blocks;
    }

    public static byte[] bytes(String text) {
        return text.getBytes(ISO_8859_1);
    }

    static String text(byte[] bytes) {
        return new String(bytes, ISO_8859_1);
    }

    /** Text that does not compress. */
    public static String noise(Random random, int length) {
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

    public static NavigableMap<String, String> contents(KeyView view) {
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
        try (Keyspace keyspace = Stores.open(folder)) {
            return contents(keyspace);
        }
    }

    /** The files whose names hold the text, in order. */
    public static List<Path> files(Path folder, String part) throws IOException {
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
    public static Path copy(Path from, Path to) throws IOException {
        Files.createDirectories(to);
        for (Path file : dataFiles(from)) {
            Files.copy(file, to.resolve(file.getFileName()));
        }
        return to;
    }

    /** Equal for two states of a folder only if no file differs. */
    static Map<Path, Integer> fingerprint(Path folder) throws IOException {
        Map<Path, Integer> hashes = new TreeMap<>();
        for (Path file : dataFiles(folder)) {
            hashes.put(file, Arrays.hashCode(Files.readAllBytes(file)));
        }
        return hashes;
    }

    public static void flipBit(Path file, long position, int bit) throws IOException {
        try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
            open.seek(position);
            int old = open.read();
            open.seek(position);
            open.write(old ^ (1 << bit));
        }
    }

    public static void setLength(Path file, long length) throws IOException {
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
        assertFails(ErrorCode.CORRUPT_STORE, () -> Stores.open(folder).close());
        Assertions.assertThat(fingerprint(folder)).isEqualTo(before);
    }

    private static List<Path> dataFiles(Path folder) throws IOException {
        return files(folder, "").stream()
                .filter(file -> !file.getFileName().toString().matches("LOCK|LOG.*") && !file.endsWith(FolderLock.FILE))
                .toList();
    }
}
