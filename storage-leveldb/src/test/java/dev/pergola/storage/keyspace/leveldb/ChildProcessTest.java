package dev.pergola.storage.keyspace.leveldb;

import static dev.pergola.storage.keyspace.leveldb.Stores.assertFails;
import static dev.pergola.storage.keyspace.leveldb.Stores.contents;
import static dev.pergola.storage.keyspace.leveldb.Stores.put;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.folder.DatabaseFolder;
import dev.pergola.storage.keyspace.Keyspace;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class ChildProcessTest {
    @TempDir
    Path root;

    @TempDir
    Path childTemp;

    private final List<Process> children = new ArrayList<>();
    private Path folder;

    @BeforeEach
    void createDatabase() {
        folder = root.resolve("db");
        try (DatabaseFolder database = DatabaseFolder.open(folder)) {
            database.createGraph("g");
        }
    }

    @AfterEach
    void endChildren() {
        children.forEach(child -> child.destroyForcibly().onExit().join());
    }

    @Test
    void aSecondOpenInThisProcessDoesNotLetOthersIn() throws IOException {
        Path link = Files.createSymbolicLink(root.resolve("link"), folder);
        try (DatabaseFolder database = DatabaseFolder.open(link)) {
            assertThat(database.path()).isEqualTo(folder.toRealPath());
            Keyspace keyspace = database.generation("g").open();
            for (Path name : List.of(folder, link, folder.resolve("graphs/.."))) {
                assertFails(ErrorCode.DATABASE_LOCKED, () -> DatabaseFolder.open(name))
                        .hasMessageContaining("this process");
                assertFails(ErrorCode.DATABASE_LOCKED, () -> LevelDbKeyspace.open(name.resolve("graphs/1")));
            }
            Path renamed = Files.move(folder, root.resolve("renamed"));
            assertFails(ErrorCode.DATABASE_LOCKED, () -> DatabaseFolder.open(renamed));
            Files.move(renamed, folder);

            assertThat(output(start(List.of(), "open", folder)))
                    .containsExactly("database: database_locked", "keyspace: database_locked");
            put(keyspace, "still", "writable");
        }
        assertThat(output(start(List.of(), "open", folder))).containsExactly("database: done", "keyspace: done");
    }

    @Test
    void aKillLosesNoAcknowledgedWriteAndLeavesOneCopyOfTheLibrary() throws IOException {
        long seed = System.nanoTime();
        System.out.println("seed " + seed);
        Random random = new Random(seed);
        for (int round = 0; round < 3; round++) {
            Process child = start(List.of(), "write", folder);
            BufferedReader acknowledgements = child.inputReader();
            int acknowledged = Integer.parseInt(acknowledgements.readLine());
            assertFails(ErrorCode.DATABASE_LOCKED, () -> DatabaseFolder.open(folder))
                    .hasMessageContaining("process ID " + child.pid());
            for (int i = random.nextInt(120); i > 0; i--) {
                acknowledged = Integer.parseInt(acknowledgements.readLine());
            }
            child.toHandle().destroyForcibly();
            for (String line : output(child)) {
                acknowledged = Integer.parseInt(line);
            }

            try (DatabaseFolder database = DatabaseFolder.open(folder)) {
                Map<String, String> found = contents(database.generation("g").open());
                assertThat(found.size() / 2).isBetween(acknowledged + 1, acknowledged + 2);
                Map<String, String> expected = new TreeMap<>();
                for (int n = 0; n < found.size() / 2; n++) {
                    expected.putAll(ChildProgram.entries(n));
                }
                assertThat(found.equals(expected)).isTrue();
            }
        }
        try (Stream<Path> left = Files.walk(childTemp)) {
            assertThat(left.filter(Files::isRegularFile)).hasSize(1);
        }
    }

    /** A kill cannot show this, since the operating system keeps what was not synced. */
    @Test
    void syncsBeforeEachAcknowledgement() throws IOException, InterruptedException {
        Path trace = root.resolve("trace");
        List<String> traced = List.of("strace", "-f", "-e", "trace=msync,write", "-o", trace.toString());
        assumeTrue(works(traced), "needs strace");

        Process child = start(traced, "write", folder);
        assertThat(child.inputReader().lines().limit(20)).hasSize(20);
        child.inputReader().close();
        child.waitFor();

        String calls = Files.readAllLines(trace).stream()
                .map(line -> line.contains("MS_SYNC") ? "s" : line.contains("write(1,") ? "A" : "")
                .collect(Collectors.joining());
        assertThat(calls).matches("(s+A){20}.*");
    }

    /** The disk is a small file system in memory, which only the child can see. */
    @Test
    void aFullDiskIsAnErrorAndWritesResume() throws IOException, InterruptedException {
        Path disk = Files.createDirectory(root.resolve("disk"));
        String mount = "unshare -Urm sh -c 'mount -t tmpfs -o size=48m small \"$0\" && exec \"$@\"' \"$0\" \"$@\"";
        List<String> onSmallDisk = List.of("sh", "-c", "exec " + mount, disk.toString());
        assumeTrue(works(onSmallDisk), "needs user namespaces");

        assertThat(output(start(onSmallDisk, "fill", disk)))
                .filteredOn(line -> !line.contains("Could not record the clean close"))
                .containsExactly(
                        "endless load: disk_full",
                        "write on a full disk: disk_full",
                        "read on a full disk: [before]",
                        "open on a full disk: disk_full",
                        "write with little room: disk_full",
                        "write with room: done",
                        "read: [after, before]",
                        "endless writes: disk_full",
                        "open after endless writes: done");
    }

    private static boolean works(List<String> wrapper) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("env"));
        command.addAll(wrapper);
        command.add("true");
        return new ProcessBuilder(command).start().waitFor() == 0;
    }

    private Process start(List<String> wrapper, String task, Path target) throws IOException {
        List<String> command = new ArrayList<>(wrapper);
        command.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "--enable-native-access=ALL-UNNAMED",
                "-Dsun.misc.unsafe.memory.access=allow",
                "-Djava.io.tmpdir=" + childTemp,
                "-cp",
                System.getProperty("java.class.path"),
                ChildProgram.class.getName(),
                task,
                target.toString()));
        Process child = new ProcessBuilder(command)
                .directory(root.toFile())
                .redirectErrorStream(true)
                .start();
        children.add(child);
        return child;
    }

    /** The lines that are still unread when the child ends. */
    private static List<String> output(Process child) {
        List<String> lines = child.inputReader().lines().toList();
        child.onExit().join();
        return lines;
    }
}
