package dev.pergola.storage.keyspace.leveldb;

import static dev.pergola.storage.keyspace.leveldb.Stores.assertFails;
import static dev.pergola.storage.keyspace.leveldb.Stores.bytes;
import static dev.pergola.storage.keyspace.leveldb.Stores.contents;
import static dev.pergola.storage.keyspace.leveldb.Stores.noise;
import static dev.pergola.storage.keyspace.leveldb.Stores.put;
import static dev.pergola.storage.keyspace.leveldb.Stores.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.keyspace.Keyspace;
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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LevelDbKeyspaceTest {
    @TempDir
    Path folder;

    @Test
    void everyViewAgreesWithAMapAsItStoodThen() {
        long seed = System.nanoTime();
        System.out.println("seed " + seed);
        Random random = new Random(seed);
        NavigableMap<String, String> model = new TreeMap<>();
        Map<KeyView, NavigableMap<String, String>> views = new LinkedHashMap<>();
        try (LevelDbKeyspace keyspace = LevelDbKeyspace.create(folder)) {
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
        Path own = Path.of(
                LevelDbKeyspace.class.getResource("LevelDbKeyspace.class").toURI());
        List<Path> classes = Stores.files(own.getParent(), ".class");
        assertThat(classes).contains(own);
        for (Path compiled : classes) {
            assertThat(text(Files.readAllBytes(compiled)))
                    .as("%s", compiled)
                    .doesNotContainIgnoringCase("getSnapshot", "seekToFirst", "seekToLast", "createIfMissing");
        }
    }

    @Test
    void viewsStayExactWhileVersionsOfAKeyAreCompacted() {
        Random random = new Random(1);
        Map<KeyView, String> views = new LinkedHashMap<>();
        try (LevelDbKeyspace keyspace = LevelDbKeyspace.create(folder)) {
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
        }
    }

    @Test
    void aRunEndsAfterAboutAMegabyte() {
        try (Keyspace keyspace = LevelDbKeyspace.create(folder)) {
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
        String fillsTheBuffer = "x".repeat(LevelDbKeyspace.WRITE_BUFFER_BYTES);
        try (Keyspace keyspace = LevelDbKeyspace.create(folder)) {
            put(keyspace, "a", fillsTheBuffer);
            long log = FileFormat.logNumbers(folder).get(0);
            Path inTheWayOfTheNextLog = Files.createDirectory(FileFormat.log(folder, log + 1));
            assertFails(ErrorCode.COMMIT_OUTCOME_UNKNOWN, () -> put(keyspace, "b", "1"));

            Files.delete(inTheWayOfTheNextLog);
            assertFails(ErrorCode.COMMIT_OUTCOME_UNKNOWN, () -> put(keyspace, "c", "1"));
            assertThat(contents(keyspace).keySet()).containsExactly("a");
        }
        try (Keyspace keyspace = LevelDbKeyspace.open(folder)) {
            put(keyspace, "d", "1");
            assertThat(contents(keyspace).keySet()).containsExactly("a", "d");
        }
    }

    @Test
    void leavesLittleLogToReplay() throws IOException {
        String value = "x".repeat(1 << 20);
        try (Keyspace keyspace = LevelDbKeyspace.create(folder)) {
            for (int i = 0; i < 16; i++) {
                put(keyspace, "key" + i, value);
            }
        }
        assertThat(Recovery.inspect(folder).logBytes()).isLessThan(10 << 20);
    }

    @Test
    void aCallAfterCloseIsAnError() {
        Keyspace keyspace = LevelDbKeyspace.create(folder);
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
        leftOpen.close();
    }

    @Test
    void closingUnderReadersAndAWriterEndsThemWithAnError() throws InterruptedException {
        LevelDbKeyspace.create(folder).close();
        for (int round = 0; round < 10; round++) {
            Keyspace keyspace = LevelDbKeyspace.open(folder);
            KeyView shared = keyspace.view();
            CountDownLatch running = new CountDownLatch(3);
            List<CompletableFuture<ErrorCode>> ends = List.of(
                    repeatUntilRefused(running, () -> put(keyspace, "k" + System.nanoTime(), "v")),
                    repeatUntilRefused(running, () -> contents(keyspace)),
                    repeatUntilRefused(running, () -> contents(shared)));
            running.await();
            keyspace.close();
            assertThat(ends).extracting(CompletableFuture::join).containsOnly(ErrorCode.DATABASE_CLOSED);
        }
    }

    @Test
    void anInterruptedThreadCanOpenWriteAndClose() {
        Thread.currentThread().interrupt();
        try (Keyspace keyspace = LevelDbKeyspace.create(folder)) {
            put(keyspace, "a", "1");
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(folder.resolve(CleanClose.FILE)).exists();
        assertThat(contents(folder)).containsOnlyKeys("a");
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
