package dev.pergola.storage.keyspace.leveldb;

import static dev.pergola.storage.keyspace.leveldb.Stores.bytes;
import static dev.pergola.storage.keyspace.leveldb.Stores.contents;
import static dev.pergola.storage.keyspace.leveldb.Stores.noise;
import static dev.pergola.storage.keyspace.leveldb.Stores.put;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.folder.DatabaseFolder;
import dev.pergola.storage.folder.Generation;
import dev.pergola.storage.keyspace.Keyspace;
import dev.pergola.storage.keyspace.SortedLoad;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;

/** What the tests run in another process: a task and a folder in, a line for each step out. */
final class ChildProgram {
    private ChildProgram() {}

    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[1]);
        switch (arguments[0]) {
            case "open" -> {
                report("database", () -> DatabaseFolder.open(folder).close());
                report(
                        "keyspace",
                        () -> LevelDbKeyspace.open(folder.resolve("graphs/1")).close());
            }
            case "write" -> writeUntilKilled(folder);
            case "fill" -> fillTheDisk(folder);
            default -> throw new IllegalArgumentException(arguments[0]);
        }
    }

    /** The two entries that write number {@code n} stores. */
    static Map<String, String> entries(int n) {
        return Map.of("a" + n, noise(new Random(n), 40_000), "z" + n, "");
    }

    private static void writeUntilKilled(Path folder) {
        Keyspace keyspace = DatabaseFolder.open(folder).generation("g").open();
        for (int n = contents(keyspace).size() / 2; !System.out.checkError(); n++) {
            Stores.putAll(keyspace, entries(n));
            System.out.println(n);
        }
    }

    private static void fillTheDisk(Path disk) throws IOException {
        Random random = new Random(1);
        Path ballast = disk.resolve("ballast");
        Path folder = disk.resolve("db");
        try (DatabaseFolder database = DatabaseFolder.open(folder)) {
            Generation draft = database.newGeneration();
            report("endless load", () -> {
                SortedLoad.Run run = draft.load().newRun();
                for (int i = 1_000_000; ; i++) {
                    run.add(bytes("key" + i), bytes(noise(random, 100_000)));
                }
            });
            draft.delete();

            Keyspace keyspace = database.createGraph("g").open();
            put(keyspace, "before", "1");
            Files.write(ballast, new byte[(int) disk.toFile().getUsableSpace()]);
            report("write on a full disk", () -> put(keyspace, "refused", noise(random, 100_000)));
            System.out.println("read on a full disk: " + contents(keyspace).keySet());
        }
        Files.write(disk.resolve("rest"), new byte[(int) disk.toFile().getUsableSpace()]);
        report("open on a full disk", () -> DatabaseFolder.open(folder).close());
        Stores.setLength(ballast, Files.size(ballast) - (4 << 20));

        try (DatabaseFolder database = DatabaseFolder.open(folder)) {
            Keyspace keyspace = database.generation("g").open();
            report("write with little room", () -> put(keyspace, "refused", "1"));
            Files.delete(ballast);
            report("write with room", () -> put(keyspace, "after", "1"));
            System.out.println("read: " + contents(keyspace).keySet());
            report("endless writes", () -> {
                while (true) {
                    put(keyspace, noise(random, 8), noise(random, 100_000));
                }
            });
        }
        try (DatabaseFolder database = DatabaseFolder.open(folder)) {
            report("open after endless writes", () -> database.generation("g").open());
        }
    }

    private static void report(String step, Runnable action) {
        try {
            action.run();
            System.out.println(step + ": done");
        } catch (CodedException e) {
            System.out.println(step + ": " + e.code().text());
        }
    }
}
