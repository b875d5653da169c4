package dev.pergola.storage.keyspace.lsm;

import static dev.pergola.storage.keyspace.lsm.Stores.assertFails;
import static dev.pergola.storage.keyspace.lsm.Stores.bytes;
import static dev.pergola.storage.keyspace.lsm.Stores.contents;
import static dev.pergola.storage.keyspace.lsm.Stores.noise;
import static dev.pergola.storage.keyspace.lsm.Stores.put;
import static dev.pergola.storage.keyspace.lsm.Stores.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.keyspace.Keyspace;
import dev.pergola.storage.keyspace.leveldb.LevelDbEngine;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyspaceTest {
    @TempDir
    Path folder;

    @Test
    void everyViewAgreesWithAMapAsItStoodThen() {
        long seed = System.nanoTime();
        System.out.println("seed " + seed);
        Random random = new Random(seed);
        NavigableMap<String, String> model = new TreeMap<>();
        Map<KeyView, NavigableMap<String, String>> views = new LinkedHashMap<>();
        try (Keyspace keyspace = Stores.create(folder)) {
            for (int round = 0; round < 24; round++) {
                keyspace.write(randomBatch(random, model));
                views.put(keyspace.view(), new TreeMap<>(model));
                if (round % 8 == 7) {
                    keyspace.compact();
                }
            }
            views.forEach((view, expected) -> probe(random, view, expected));
        }
        assertThat(contents(folder)).isEqualTo(model);
    }

    /** What these calls get wrong depends on when a compaction runs, so the test looks for the calls themselves. */
    @Test
    void neverCallsWhatLevelDbGetsWrong() throws IOException, URISyntaxException {
        Path own =
                Path.of(LevelDbEngine.class.getResource("LevelDbEngine.class").toURI());
        List<Path> classes = Stores.files(own.getParent(), ".class");
        assertThat(classes).contains(own);
        for (Path compiled : classes) {
            assertThat(text(Files.readAllBytes(compiled)))
                    .as("%s", compiled)
                    .doesNotContainIgnoringCase("getSnapshot", "seekToFirst", "seekToLast", "createIfMissing");
        }
    }

    /**
     * An engine's snapshot makes compaction keep old versions, which then span tables. LevelDB 1.13 moves the newer
     * table down without the older, and the old version comes back. So no old version may reach a live table.
     */
    @Test
    void viewsStayExactWithoutKeepingOldVersionsInLiveTables() throws IOException {
        Random random = new Random(1);
        Map<KeyView, String> views = new LinkedHashMap<>();
        try (Keyspace keyspace = Stores.create(folder)) {
            for (int version = 0; version < 12; version++) {
                String value = noise(random, 1 << 20);
                put(keyspace, "key", value);
                views.put(keyspace.view(), value);
                if (version % 6 == 5) {
                    keyspace.compact();
                }
            }
            KeyBatch delete = new KeyBatch();
            delete.delete(bytes("key"));
            keyspace.write(delete);
            keyspace.compact();

            assertThat(contents(keyspace).keySet()).isEmpty();
            views.forEach(
                    (view, value) -> assertThat(view.find(bytes("key")).value()).isEqualTo(bytes(value)));
            assertThat(Manifest.read(folder).tableSizes().values()).allMatch(size -> size < 1 << 20);
        }
    }

    @Test
    void aCheckpointLeavesNoLogToReplay() throws IOException {
        try (Keyspace keyspace = Stores.create(folder)) {
            keyspace.checkpoint();
            put(keyspace, "a", "1");
            assertThat(inspect().logBytes()).isPositive();
            keyspace.checkpoint();
        }
        assertThat(inspect().logBytes()).isZero();
        assertThat(contents(folder)).containsOnlyKeys("a");
    }

    @Test
    void aCheckpointThatFailsSaysSo() throws IOException {
        try (Keyspace keyspace = Stores.create(folder)) {
            put(keyspace, "a", "1");
            List<Path> blocks = Stores.blockNextLog(folder);
            assertFails(ErrorCode.IO_ERROR, keyspace::checkpoint);
            for (Path block : blocks) {
                Files.deleteIfExists(block);
            }
        }
        assertThat(contents(folder)).containsOnlyKeys("a");
    }

    @Test
    void maintenanceRunsBesideReadsAndWrites() {
        AtomicBoolean done = new AtomicBoolean();
        Map<String, String> model = new TreeMap<>();
        Random random = new Random(2);
        try (Keyspace keyspace = Stores.create(folder)) {
            CompletableFuture<Void> maintenance = CompletableFuture.runAsync(() -> {
                try {
                    for (int round = 0; round < 15; round++) {
                        keyspace.compact();
                        keyspace.checkpoint();
                    }
                } finally {
                    done.set(true);
                }
            });
            while (!done.get()) {
                keyspace.write(randomBatch(random, model));
                assertThat(contents(keyspace).equals(model)).isTrue();
            }
            maintenance.join();
        }
        assertThat(contents(folder).equals(model)).isTrue();
    }

    @Test
    void aRunEndsAfterAboutAMegabyte() {
        try (Keyspace keyspace = Stores.create(folder)) {
            for (int i = 0; i < 6; i++) {
                put(keyspace, "page" + i, "x".repeat(300_000));
            }
            try (KeyView view = keyspace.view()) {
                assertThat(view.read(Stores.FIRST, Stores.END, 100)).hasSize(4);
                assertThat(contents(view).keySet()).hasSize(6);
            }
        }
    }

    @Test
    void refusesWritesAfterAFailedOneUntilReopened() throws IOException {
        String fillsTheBuffer = "x".repeat(GuardedEngine.WRITE_BUFFER_BYTES);
        try (Keyspace keyspace = Stores.create(folder)) {
            put(keyspace, "a", fillsTheBuffer);
            List<Path> blocks = Stores.blockNextLog(folder);
            assertFails(ErrorCode.COMMIT_OUTCOME_UNKNOWN, () -> put(keyspace, "b", "1"));

            for (Path block : blocks) {
                Files.deleteIfExists(block);
            }
            assertFails(ErrorCode.COMMIT_OUTCOME_UNKNOWN, () -> put(keyspace, "c", "1"));
            assertThat(contents(keyspace).keySet()).containsExactly("a");
        }
        try (Keyspace keyspace = Stores.open(folder)) {
            put(keyspace, "d", "1");
            assertThat(contents(keyspace).keySet()).containsExactly("a", "d");
        }
    }

    @Test
    void leavesLittleLogToReplay() throws IOException {
        String value = "x".repeat(1 << 20);
        try (Keyspace keyspace = Stores.create(folder)) {
            for (int i = 0; i < 16; i++) {
                put(keyspace, "key" + i, value);
            }
        }
        assertThat(inspect().logBytes()).isLessThan(10 << 20);
    }

    @Test
    void aCallAfterCloseIsAnError() {
        Keyspace keyspace = Stores.create(folder);
        put(keyspace, "a", "1");
        KeyView closedFirst = keyspace.view();
        KeyView leftOpen = keyspace.view();
        closedFirst.close();
        closedFirst.close();
        assertFails(ErrorCode.DATABASE_CLOSED, () -> closedFirst.find(bytes("a")));

        keyspace.close();
        keyspace.close();
        assertFails(ErrorCode.DATABASE_CLOSED, () -> leftOpen.find(bytes("a")));
        assertFails(ErrorCode.DATABASE_CLOSED, () -> contents(leftOpen));
        assertFails(ErrorCode.DATABASE_CLOSED, keyspace::view);
        assertFails(ErrorCode.DATABASE_CLOSED, () -> put(keyspace, "b", "2"));
        assertFails(ErrorCode.DATABASE_CLOSED, keyspace::checkpoint);
        assertFails(ErrorCode.DATABASE_CLOSED, keyspace::compact);
        leftOpen.close();
    }

    @Test
    void closingUnderReadersAndAWriterEndsThemWithAnError() throws InterruptedException {
        Stores.create(folder).close();
        for (int round = 0; round < 5; round++) {
            Keyspace keyspace = Stores.open(folder);
            KeyView shared = keyspace.view();
            CountDownLatch running = new CountDownLatch(4);
            List<CompletableFuture<ErrorCode>> ends = List.of(
                    repeatUntilRefused(running, () -> put(keyspace, "k" + System.nanoTime(), "v")),
                    repeatUntilRefused(running, () -> contents(keyspace)),
                    repeatUntilRefused(running, () -> {
                        keyspace.compact();
                        LockSupport.parkNanos(100_000);
                    }),
                    repeatUntilRefused(running, () -> contents(shared)));
            running.await();
            keyspace.close();
            assertThat(ends).extracting(CompletableFuture::join).containsOnly(ErrorCode.DATABASE_CLOSED);
        }
    }

    @Test
    void anInterruptedThreadCanOpenWriteAndClose() {
        Thread.currentThread().interrupt();
        try (Keyspace keyspace = Stores.create(folder)) {
            put(keyspace, "a", "1");
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(folder.resolve(CleanClose.FILE)).exists();
        assertThat(contents(folder)).containsOnlyKeys("a");
    }

    private Recovery inspect() throws IOException {
        return Recovery.inspect(folder, (GuardedEngine) Stores.ENGINE);
    }

    private static CompletableFuture<ErrorCode> repeatUntilRefused(CountDownLatch running, Runnable call) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        call.run();
                        running.countDown();
                        while (true) {
                            call.run();
                        }
                    } catch (CodedException e) {
                        return e.code();
                    }
                },
                task -> new Thread(task).start());
    }

    private static KeyBatch randomBatch(Random random, Map<String, String> model) {
        KeyBatch batch = new KeyBatch();
        for (int i = random.nextInt(150); i > 0; i--) {
            String key = randomKey(random);
            if (random.nextInt(3) == 0) {
                batch.delete(bytes(key));
                model.remove(key);
            } else {
                String value = noise(random, random.nextInt(random.nextInt(60) == 0 ? 100_000 : 8));
                batch.put(bytes(key), bytes(value));
                model.put(key, value);
            }
        }
        return batch;
    }

    /** Few and short, so that keys are often neighbours, prefixes of each other, or empty. */
    private static String randomKey(Random random) {
        StringBuilder key = new StringBuilder();
        for (int i = random.nextInt(5); i > 0; i--) {
            key.append("\0\1a\177\200\377".charAt(random.nextInt(6)));
        }
        return key.toString();
    }

    /** Mostly moves a little way from the last key asked for, which is where a view skips its seek. */
    private static void probe(Random random, KeyView view, NavigableMap<String, String> expected) {
        String key = "";
        for (int i = 0; i < 400; i++) {
            String next =
                    switch (random.nextInt(6)) {
                        case 0 -> null;
                        case 1 -> key;
                        case 2 -> key + "\0";
                        case 3 -> expected.lowerKey(key);
                        default -> expected.higherKey(key);
                    };
            key = next == null ? randomKey(random) : next;
            if (random.nextInt(4) > 0) {
                KeyValue found = view.find(bytes(key));
                assertThat(found == null ? null : text(found.value())).isEqualTo(expected.get(key));
                continue;
            }
            String until = randomKey(random);
            int limit = 1 + random.nextInt(4);
            List<Map.Entry<String, String>> run = new ArrayList<>();
            view.read(bytes(key), bytes(until), limit)
                    .forEach(entry -> run.add(Map.entry(text(entry.key()), text(entry.value()))));
            assertThat(run)
                    .isEqualTo(expected.tailMap(key).entrySet().stream()
                            .takeWhile(entry -> entry.getKey().compareTo(until) < 0)
                            .limit(limit)
                            .toList());
        }
        assertThat(contents(view)).isEqualTo(expected);
    }
}
