package dev.pergola.storage.keyspace.lsm;

import static dev.pergola.storage.keyspace.lsm.Stores.assertFails;
import static dev.pergola.storage.keyspace.lsm.Stores.assertRefused;
import static dev.pergola.storage.keyspace.lsm.Stores.bytes;
import static dev.pergola.storage.keyspace.lsm.Stores.contents;
import static dev.pergola.storage.keyspace.lsm.Stores.copy;
import static dev.pergola.storage.keyspace.lsm.Stores.flipBit;
import static dev.pergola.storage.keyspace.lsm.Stores.noise;
import static dev.pergola.storage.keyspace.lsm.Stores.onlyFile;
import static dev.pergola.storage.keyspace.lsm.Stores.put;
import static dev.pergola.storage.keyspace.lsm.Stores.setLength;
import static dev.pergola.storage.keyspace.lsm.Stores.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.keyspace.Keyspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Starts from a keyspace with one table and a log of three writes, once closed and once as a kill leaves it. */
class DamagedFilesTest {
    @TempDir
    Path root;

    private final NavigableMap<String, String> stored = new TreeMap<>();
    private Path closed;
    private Path killed;

    @BeforeEach
    void store() throws IOException {
        Random random = new Random(7);
        closed = root.resolve("closed");
        for (int i = 100; i < 200; i++) {
            stored.put("key" + i, noise(random, 200));
        }
        try (Keyspace keyspace = Stores.create(closed)) {
            Stores.putAll(keyspace, stored);
        }
        try (Keyspace keyspace = Stores.open(closed)) {
            for (String key : List.of("log1", "log2", "log3")) {
                stored.put(key, noise(random, key.equals("log3") ? 70_000 : 50));
                put(keyspace, key, stored.get(key));
            }
            killed = copy(closed, root.resolve("killed"));
        }
    }

    @Test
    void aDamagedBlockFailsTheReadsThatMeetItAndNoOthers() throws IOException {
        damageValue(onlyFile(closed, ".sst"), "key100");
        try (Keyspace keyspace = Stores.open(closed)) {
            assertFails(ErrorCode.CORRUPT_STORE, () -> keyspace.view().find(bytes("key100")));
            assertFails(ErrorCode.CORRUPT_STORE, () -> contents(keyspace));
            try (KeyView view = keyspace.view()) {
                assertThat(text(view.find(bytes("key199")).value())).isEqualTo(stored.get("key199"));
            }
        }
    }

    @Test
    void aScanDoesNotStepOverADamagedBlock() throws IOException {
        damageValue(onlyFile(closed, ".sst"), "key150");
        assertFails(ErrorCode.CORRUPT_STORE, () -> contents(closed));
    }

    @Test
    void aViewThatMetDamageNeverCallsAKeyAbsent() throws IOException {
        damageValue(onlyFile(closed, ".sst"), "key150");
        try (Keyspace keyspace = Stores.open(closed);
                KeyView view = keyspace.view()) {
            stored.forEach((key, value) -> {
                try {
                    assertThat(view.find(bytes(key)))
                            .extracting(entry -> text(entry.value()))
                            .isEqualTo(value);
                } catch (CodedException e) {
                    assertThat(e.code()).isEqualTo(ErrorCode.CORRUPT_STORE);
                }
            });
        }
    }

    /** The first, a middle and the last block. */
    @ParameterizedTest
    @ValueSource(strings = {"key100", "key150", "key199"})
    void compactionReportsADamagedBlockAndLeavesItDamaged(String key) throws IOException {
        damageValue(onlyFile(closed, ".sst"), key);
        try (Keyspace keyspace = Stores.open(closed)) {
            put(keyspace, "key149", "overlaps the table");
            assertFails(ErrorCode.CORRUPT_STORE, keyspace::compact);
            assertFails(ErrorCode.CORRUPT_STORE, () -> keyspace.view().find(bytes(key)));
            assertFails(ErrorCode.CORRUPT_STORE, () -> put(keyspace, "refused", "1"));
        }
        assertFails(ErrorCode.CORRUPT_STORE, () -> contents(closed));
    }

    @Test
    void refusesADamagedIndexOrFooter() throws IOException {
        Path table = onlyFile(closed, ".sst");
        long end = Files.size(table);
        // LevelDB's index lies just before its footer, which is padded. RocksDB's follows the last value.
        long index = Stores.ON_LEVELDB ? end - 128 : endOfLastValue(table) + 40;
        long[] positions = LongStream.concat(LongStream.range(index, index + 20), LongStream.range(end - 60, end))
                .filter(position -> !Stores.ON_LEVELDB || position < end - 42 || position >= end - 8)
                .toArray();
        for (long position : positions) {
            flipBit(table, position, (int) (position % 8));
            assertRefused(closed);
            flipBit(table, position, (int) (position % 8));
        }
        assertThat(contents(closed)).isEqualTo(stored);
    }

    @Test
    void refusesAManifestThatIsShorterThanAtTheClose() throws IOException {
        try (Keyspace keyspace = Stores.open(closed)) {
            put(keyspace, "key149", "overlaps the table");
            keyspace.compact();
        }
        Path manifest = onlyFile(closed, "MANIFEST");
        for (long length = Files.size(manifest) - 1; length >= 0; length -= 7) {
            setLength(manifest, length);
            assertRefused(closed);
        }
    }

    @Test
    void dropsOnlyTheWriteThatAKillCutShort() throws IOException {
        byte[] log = Files.readAllBytes(onlyFile(killed, ".log"));
        int lastWrite = text(log).indexOf(stored.get("log2")) + 50;
        int end = (int) Files.size(onlyFile(closed, ".log"));
        for (int cut : new int[] {lastWrite + 3, lastWrite + 100, 32 << 10, (32 << 10) + 5, 64 << 10, end - 2}) {
            for (int length : new int[] {cut, log.length}) {
                Path torn = copy(killed, root.resolve(cut + "-" + length));
                Files.write(onlyFile(torn, ".log"), Arrays.copyOf(Arrays.copyOf(log, cut), length));
                assertThat(contents(torn)).isEqualTo(stored.headMap("log3"));
            }
        }
        assertThat(contents(killed)).isEqualTo(stored);
    }

    @Test
    void dropsALastWriteWhosePagesReachedTheDiskOutOfOrder() throws IOException {
        Path log = onlyFile(killed, ".log");
        byte[] bytes = Files.readAllBytes(log);
        Arrays.fill(bytes, 4096, 8192, (byte) 0);
        Files.write(log, bytes);
        assertThat(contents(killed)).isEqualTo(stored.headMap("log3"));
    }

    @Test
    void dropsAManifestEditThatAKillCutShort() throws IOException {
        Path manifest = onlyFile(killed, "MANIFEST");
        long end = Files.size(onlyFile(closed, "MANIFEST"));
        byte[] torn = Arrays.copyOf(Files.readAllBytes(manifest), (int) end + 20);
        System.arraycopy(new byte[] {1, 0, 0, 0, 32, 0, 1}, 0, torn, (int) end, 7);
        Files.write(manifest, torn);
        assertThat(contents(killed)).isEqualTo(stored);
    }

    @Test
    void refusesALogThatGoesOnAfterDamage() throws IOException {
        Path log = onlyFile(killed, ".log");
        int lastWrite = text(Files.readAllBytes(log)).indexOf(stored.get("log2")) + 50;
        for (int position = 0; position < lastWrite; position++) {
            flipBit(log, position, position % 8);
            assertRefused(killed);
            flipBit(log, position, position % 8);
        }
    }

    @Test
    void refusesALogThatIsShorterThanAtTheClose() throws IOException {
        Path log = onlyFile(closed, ".log");
        int lastWrite = text(Files.readAllBytes(log)).indexOf(stored.get("log2")) + 50;
        for (long length : new long[] {Files.size(log) - 1, lastWrite, 0}) {
            setLength(log, length);
            assertRefused(closed);
        }
    }

    @Test
    void refusesAnEmptiedLogWhoseWritesTheManifestHasCounted() throws Exception {
        try (Keyspace keyspace = Stores.open(closed)) {
            put(keyspace, "fills the buffer", "x".repeat(GuardedEngine.WRITE_BUFFER_BYTES));
            put(keyspace, "starts a new log", "1");
            while (FileFormat.logNumbers(closed).size() > 1) {
                Thread.sleep(1);
            }
        }
        setLength(onlyFile(closed, ".log"), 0);
        assertRefused(closed);
    }

    @Test
    void refusesFilesThatAreOlderThanTheLastClose() throws IOException {
        Path older = root.resolve("older");
        try (Keyspace keyspace = Stores.create(older)) {
            put(keyspace, "a", "1");
        }
        for (int i = 0; i < 5; i++) {
            Stores.open(older).close();
        }
        Files.write(older.resolve(CleanClose.FILE), Files.readAllBytes(closed.resolve(CleanClose.FILE)));
        assertRefused(older);
    }

    @Test
    void refusesAFolderThatHasLostAFile() throws IOException {
        for (String lost : List.of("CURRENT", "MANIFEST", ".sst", ".log")) {
            Path folder = copy(killed, root.resolve("without" + lost));
            Files.delete(onlyFile(folder, lost));
            assertRefused(folder);
        }
    }

    @Test
    void createsOnlyInAnEmptyFolder() throws IOException {
        Files.delete(closed.resolve("CURRENT"));
        Map<Path, Integer> before = Stores.fingerprint(closed);
        assertFails(ErrorCode.ALREADY_EXISTS, () -> Stores.create(closed));
        assertThat(Stores.fingerprint(closed)).isEqualTo(before);
    }

    @Test
    void randomDamageIsRefusedOrHarmless() throws IOException {
        long seed = System.nanoTime();
        System.out.println("seed " + seed);
        Random random = new Random(seed);
        for (int round = 0; round < Integer.getInteger("pergola.faults", 60); round++) {
            Path folder = copy(closed, root.resolve("round" + round));
            List<Path> files = Stores.files(folder, "");
            Path file = files.get(random.nextInt(files.size()));
            long position = random.nextLong(Math.max(1, Files.size(file)));
            switch (random.nextInt(4)) {
                case 0 -> Files.delete(file);
                case 1 -> setLength(file, position);
                default -> flipBit(file, position, random.nextInt(8));
            }
            try {
                assertThat(contents(folder)).as("%s at %d", file, position).isEqualTo(stored);
            } catch (CodedException e) {
                assertThat(e.code()).as(e.getMessage()).isEqualTo(ErrorCode.CORRUPT_STORE);
            }
        }
    }

    private int endOfLastValue(Path table) throws IOException {
        return text(Files.readAllBytes(table)).indexOf(stored.get("key199")) + 200;
    }

    private void damageValue(Path table, String key) throws IOException {
        int position = text(Files.readAllBytes(table)).indexOf(stored.get(key));
        assertThat(position).isPositive();
        flipBit(table, position + 10, 3);
    }
}
