package dev.pergola.storage.keyspace.lsm;

import static dev.pergola.storage.keyspace.lsm.Stores.assertFails;
import static dev.pergola.storage.keyspace.lsm.Stores.bytes;
import static dev.pergola.storage.keyspace.lsm.Stores.contents;
import static dev.pergola.storage.keyspace.lsm.Stores.noise;
import static dev.pergola.storage.keyspace.lsm.Stores.put;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.keyspace.Keyspace;
import dev.pergola.storage.keyspace.SortedLoad;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The native engine, which shares no code with the loader, is the judge of its files. */
class SortedLoadTest {
    @TempDir
    Path folder;

    @Test
    void theEngineReadsAndRewritesWhatSeveralThreadsLoaded() throws IOException {
        long seed = System.nanoTime();
        System.out.println("seed " + seed);
        Random random = new Random(seed);
        NavigableMap<String, String> model = new TreeMap<>(Map.of("", "the empty key"));
        for (int i = 0; i < 40; i++) {
            model.put("\1page" + i, noise(random, 100_000 + random.nextInt(200_000)));
            model.put("L" + noise(random, 2) + "k".repeat(random.nextInt(65_000)), "a long key");
        }
        for (int i = 0; i < 20_000; i++) {
            model.put("S" + noise(random, random.nextInt(6)), "v".repeat(random.nextInt(20)));
        }

        long reported;
        try (SortedLoad load = Stores.ENGINE.load(folder)) {
            load.newRun();
            List<CompletableFuture<Long>> runs = Stream.of(
                            model.tailMap("S"), model.headMap("L"), model.subMap("L", "S"))
                    .map(part -> CompletableFuture.supplyAsync(() -> fill(load.newRun(), part)))
                    .toList();
            reported = runs.stream().mapToLong(CompletableFuture::join).sum();
            load.finish();
        }
        List<Path> tables = Stores.files(folder, ".sst");
        assertThat(tables).hasSizeGreaterThan(3);
        assertThat(tables.stream().mapToLong(table -> table.toFile().length()).sum())
                .isEqualTo(reported);

        try (Keyspace keyspace = Stores.open(folder)) {
            try (KeyView view = keyspace.view()) {
                model.descendingMap()
                        .forEach((key, value) ->
                                assertThat(view.find(bytes(key)).value()).isEqualTo(bytes(value)));
            }
            put(keyspace, "\1page7", "replaced");
            model.put("\1page7", "replaced");
            KeyBatch delete = new KeyBatch();
            delete.delete(bytes(model.pollLastEntry().getKey()));
            keyspace.write(delete);
            keyspace.compact();
        }
        assertThat(contents(folder).equals(model)).isTrue();
    }

    @Test
    void manyTablesAreNotCompactedAfterOpening() throws IOException {
        try (SortedLoad load = Stores.ENGINE.load(folder)) {
            for (char key = 'a'; key <= 'z'; key++) {
                load.newRun().add(bytes("" + key), new byte[0]);
            }
            load.finish();
        }
        List<Path> loaded = Stores.files(folder, ".sst");
        try (Keyspace keyspace = Stores.open(folder)) {
            for (int i = 0; i < 3; i++) {
                put(keyspace, "m", "x".repeat(GuardedEngine.WRITE_BUFFER_BYTES));
            }
        }
        assertThat(Stores.files(folder, ".sst")).containsAll(loaded);
        assertThat(Files.readString(folder.resolve("LOG"))).doesNotContain("Compacting", "Moved");
    }

    @Test
    void refusesKeysThatDoNotAscend() {
        for (String second : List.of("m\200", "m", "m\177z", "")) {
            try (SortedLoad load = Stores.ENGINE.load(folder.resolve("after" + second.length()))) {
                SortedLoad.Run run = load.newRun();
                run.add(bytes("m\200"), bytes("1"));
                assertThatIllegalArgumentException().isThrownBy(() -> run.add(bytes(second), bytes("2")));
                assertThatIllegalStateException().isThrownBy(load::finish);
            }
        }
    }

    @Test
    void refusesRunsThatOverlapAndLeavesNoKeyspace() {
        try (SortedLoad load = Stores.ENGINE.load(folder)) {
            fill(load.newRun(), new TreeMap<>(Map.of("a", "", "c", "")));
            fill(load.newRun(), new TreeMap<>(Map.of("c", "", "d", "")));
            assertThatIllegalArgumentException().isThrownBy(load::finish);
            assertFails(ErrorCode.DATABASE_LOCKED, () -> Stores.open(folder));
        }
        assertFails(ErrorCode.CORRUPT_STORE, () -> Stores.open(folder));
    }

    /** Through two buffers that are longer than their content, and are overwritten at once. */
    private static long fill(SortedLoad.Run run, Map<String, String> entries) {
        byte[] keyBuffer = new byte[70_000];
        byte[] valueBuffer = new byte[300_000];
        entries.forEach((key, value) -> {
            System.arraycopy(bytes(key), 0, keyBuffer, 0, key.length());
            System.arraycopy(bytes(value), 0, valueBuffer, 0, value.length());
            run.add(keyBuffer, key.length(), valueBuffer, value.length());
        });
        run.finish();
        return run.bytes();
    }
}
