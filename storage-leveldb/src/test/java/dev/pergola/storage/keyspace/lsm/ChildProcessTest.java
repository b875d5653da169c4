package dev.pergola.storage.keyspace.lsm;

import static dev.pergola.storage.keyspace.lsm.Children.output;
import static dev.pergola.storage.keyspace.lsm.Stores.assertFails;
import static dev.pergola.storage.keyspace.lsm.Stores.contents;
import static dev.pergola.storage.keyspace.lsm.Stores.put;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.folder.DatabaseFolder;
import dev.pergola.storage.keyspace.Keyspace;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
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

    private Children children;
    private Path folder;

    @BeforeEach
    void createDatabase() {
        children = new Children(root, childTemp);
        folder = root.resolve("db");
        try (DatabaseFolder database = DatabaseFolder.open(folder)) {
            database.createGraph("g");
        }
    }

    @AfterEach
    void endChildren() {
        children.close();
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
                assertFails(ErrorCode.DATABASE_LOCKED, () -> Stores.open(name.resolve("graphs/1")));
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
        for (int round = 0; round < 2; round++) {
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
        List<String> traced = List.of(
                "strace", "-f", "-e", "trace=msync,fdatasync,write", "-y", "--seccomp-bpf", "-o", trace.toString());
        Children.require(traced, "strace");

        Process child = start(traced, "write", folder);
        assertThat(child.inputReader().lines().limit(20)).hasSize(20);
        child.inputReader().close();
        child.waitFor();

        String calls = Files.readAllLines(trace).stream()
                .map(line -> line.matches(".*(MS_SYNC|fdatasync.*\\.log>).*")
                        ? "s"
                        : line.matches(".*write\\(1<.*, \"[0-9].*") ? "A" : "")
                .collect(Collectors.joining());
        assertThat(calls).matches("(s+A){20}.*");
    }

    @Test
    void syncsTheFolderAfterEachRenameAndABackupsFilesBeforeIt() throws IOException, InterruptedException {
        Path trace = root.resolve("trace");
        List<String> traced = List.of(
                "strace", "-f", "-y", "--seccomp-bpf", "-e", "trace=/^rename,fsync,write", "-o", trace.toString());
        Children.require(traced, "strace");
        assertThat(output(start(traced, "rename", root.toRealPath())))
                .containsExactly("created", "opened", "backup: done", "closed", "restore: done", "restore: done");

        Set<Path> unsynced = new HashSet<>();
        Set<Path> synced = new HashSet<>();
        List<String> renamed = new ArrayList<>();
        for (String call : Files.readAllLines(trace)) {
            if (call.matches("\\d+ +rename.*") && !call.contains("ENOENT")) {
                Path to = Path.of(lastQuoted(call));
                renamed.add(to.getFileName().toString());
                // What RocksDB renames in the folder of an ingestion is renamed again, out of it.
                if (!to.getParent().endsWith("ingesting")) {
                    unsynced.add(to.getParent());
                }
                if (to.endsWith("backup")) {
                    Path from = Path.of(call.split("\"", -1)[1]);
                    assertThat(synced).contains(from);
                    assertThat(DurableFiles.names(to)).hasSize(3).allMatch(name -> synced.contains(from.resolve(name)));
                }
            } else if (call.contains("fsync(")) {
                Path file = Path.of(call.substring(call.indexOf('<') + 1, call.indexOf('>')));
                unsynced.remove(file);
                synced.add(file);
            } else if (call.contains("write(1<")) {
                assertThat(unsynced).as(call).isEmpty();
            }
        }
        assertThat(renamed).contains("pergola.format", "CURRENT", "pergola.closed", "backup", "missing");
    }

    /** The disk is a small file system in memory, which only the child can see. */
    @Test
    void aFullDiskIsAnErrorAndWritesResume() throws IOException, InterruptedException {
        Path disk = Files.createDirectory(root.resolve("disk"));
        String mount = "unshare -Urm sh -c 'mount -t tmpfs -o size=48m small \"$0\" && exec \"$@\"' \"$0\" \"$@\"";
        List<String> onSmallDisk = List.of("sh", "-c", "exec " + mount, disk.toString());
        Children.require(onSmallDisk, "user namespaces");

        assertThat(output(start(onSmallDisk, "fill", disk)))
                .filteredOn(line -> !line.contains("Could not record the clean close"))
                .containsExactly(
                        "endless load: disk_full",
                        "write on a full disk: disk_full",
                        "read on a full disk: [before]",
                        "open on a full disk: disk_full",
                        "write with little room: disk_full",
                        "checkpoint with little room: disk_full",
                        "compact with little room: disk_full",
                        "write with room: done",
                        "read: [after, before]",
                        "endless writes: disk_full",
                        "open after endless writes: done");
    }

    private Process start(List<String> wrapper, String task, Path target) throws IOException {
        return children.start(wrapper, List.of(), ChildProgram.class, task, target.toString());
    }

    private static String lastQuoted(String call) {
        int end = call.lastIndexOf('"');
        return call.substring(call.lastIndexOf('"', end - 1) + 1, end);
    }
}
