package dev.pergola.soak.child;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What a kill cannot show, seen from outside a process that uses the public API. */
@EnabledOnOs(OS.LINUX)
class ObservedProcessTest {
    @TempDir
    Path root;

    @Test
    void syncsBeforeEachAcknowledgementAndAfterEachRenameAndLoadsNoPersistence() throws Exception {
        Path trace = root.resolve("trace");
        Path classes = root.resolve("classes");
        List<String> strace = List.of(
                "strace",
                "-f",
                "-y",
                "--seccomp-bpf",
                "-e",
                "trace=/^rename,msync,fdatasync,fsync,write",
                "-o",
                trace.toString());
        ChildJvm jvm = ChildJvm.likeThisOne().with("-Xlog:class+load:file=" + classes);
        assertThat(run(strace, jvm, "commit", root.toRealPath())).endsWith("compact", "backup", "restore", "closed");

        Set<Path> unsyncedFolders = new HashSet<>();
        List<String> renamed = new ArrayList<>();
        boolean logSynced = false;
        int commits = 0;
        for (String call : Files.readAllLines(trace)) {
            if (call.matches("\\d+ +rename.*") && !call.contains("ENOENT")) {
                Path to = Path.of(call.replaceFirst(".*\"([^\"]+)\"[^\"]*$", "$1"));
                renamed.add(to.getFileName().toString());
                unsyncedFolders.add(to.getParent());
            } else if (call.contains(" fsync(")) {
                unsyncedFolders.remove(Path.of(call.substring(call.indexOf('<') + 1, call.indexOf('>'))));
            } else if (call.matches("\\d+ +(<\\.\\.\\. )?(msync|fdatasync)\\b.*= 0")) {
                logSynced = true;
            } else if (call.contains(" write(1<")) {
                // What RocksDB renames in the folder of an ingestion is renamed again, out of it.
                assertThat(unsyncedFolders).as(call).allMatch(folder -> folder.endsWith("ingesting"));
                if (call.contains("\"commit")) {
                    assertThat(logSynced)
                            .as("a sync before commit %d", ++commits)
                            .isTrue();
                }
                logSynced = false;
            }
        }
        assertThat(commits).isEqualTo(Application.COMMITS);
        assertThat(renamed).contains("pergola.format", "CURRENT", "backup", "restored", "pergola.closed");
        assertThat(Files.readAllLines(classes))
                .anyMatch(line -> line.contains("dev.pergola.actors.job.JobBoard "))
                .noneMatch(line ->
                        line.contains("org.apache.pekko.persistence.") || line.contains("com.esotericsoftware."));
    }

    /** The disk is a small file system in memory, which only the child can see. */
    @Test
    void aFullDiskRefusesWritesUntilThereIsRoomAndReadsGoOn() throws Exception {
        Path disk = Files.createDirectory(root.resolve("disk"));
        List<String> onSmallDisk = List.of(
                "unshare",
                "-Urm",
                "sh",
                "-c",
                "mount -t tmpfs -o size=48m small \"$0\" && exec \"$@\"",
                disk.toString());
        assertThat(run(onSmallDisk, ChildJvm.likeThisOne(), "fill", disk))
                .containsExactly(
                        "created",
                        "write disk_full",
                        "index disk_full",
                        "repair disk_full",
                        "backup disk_full",
                        "read 1",
                        "clean true",
                        "write",
                        "index",
                        "repair",
                        "backup",
                        "read 2",
                        "clean true",
                        "closed");
    }

    private List<String> run(List<String> wrapper, ChildJvm jvm, String task, Path folder)
            throws IOException, InterruptedException {
        List<String> probe = Stream.of(List.of("env"), wrapper, List.of("true"))
                .flatMap(List::stream)
                .toList();
        assumeTrue(
                Boolean.getBoolean("pergola.requireTools")
                        || new ProcessBuilder(probe).start().waitFor() == 0,
                "needs " + wrapper.get(0));
        Path errors = root.resolve("errors");
        ProcessBuilder command = jvm.command(Application.class, errors, task, folder.toString());
        command.command().addAll(0, wrapper);
        Process child = command.start();
        List<String> lines = child.inputReader().lines().toList();
        assertThat(child.waitFor()).as(Files.readString(errors)).isZero();
        return lines;
    }
}
