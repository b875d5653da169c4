package dev.pergola.storage.keyspace.lsm;

import static dev.pergola.storage.keyspace.lsm.Stores.bytes;
import static dev.pergola.storage.keyspace.lsm.Stores.contents;
import static dev.pergola.storage.keyspace.lsm.Stores.noise;
import static dev.pergola.storage.keyspace.lsm.Stores.put;

import dev.pergola.storage.backup.Backup;
import dev.pergola.storage.backup.BackupProgress;
import dev.pergola.storage.backup.DatabaseImage;
import dev.pergola.storage.backup.Restore;
import dev.pergola.storage.backup.RestoreOptions;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.folder.DatabaseFolder;
import dev.pergola.storage.folder.Generation;
import dev.pergola.storage.graph.GraphStore;
import dev.pergola.storage.keyspace.Keyspace;
import dev.pergola.storage.keyspace.SortedLoad;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.page.PageCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
                report("keyspace", () -> Stores.open(folder.resolve("graphs/1")).close());
            }
            case "write" -> writeUntilKilled(folder);
            case "fill" -> fillTheDisk(folder);
            case "rename" -> renameInEveryWay(folder);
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

    private static void renameInEveryWay(Path parent) throws IOException {
        Path backup = parent.resolve("backup");
        try (DatabaseFolder database = DatabaseFolder.open(parent.resolve("new"))) {
            System.out.println("created");
            try (GraphStore store =
                            GraphStore.open(database.createGraph("g").open(), new PageCache(0), PageGeometry.TINY);
                    DatabaseImage image = DatabaseImage.capture(database, graph -> store.acquire())) {
                System.out.println("opened");
                report("backup", () -> Backup.write(image, backup, BackupProgress.NONE, () -> false));
            }
        }
        System.out.println("closed");
        for (Path target : List.of(parent.resolve("missing"), Files.createDirectory(parent.resolve("empty")))) {
            report(
                    "restore",
                    () -> Restore.run(backup, target, RestoreOptions.defaults(), BackupProgress.NONE, () -> false));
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
            report("checkpoint with little room", keyspace::checkpoint);
            report("compact with little room", keyspace::compact);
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
