package dev.pergola.soak.child;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.Pergola;
import dev.pergola.query.load.EdgeFile;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.ImportSummary;
import dev.pergola.query.load.VertexFile;
import dev.pergola.storage.disk.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** An import in a process that is killed and whose command is then run again. */
@Timeout(300)
class KilledImportTest {
    private static final int PEOPLE = 6000;
    private static final int EDGES = 40_000;

    private static final String RECOVERY = "recovery";

    @TempDir
    Path folder;

    private List<String> edges;

    /** Imports the files, and waits to be killed once the stage with this name is past this fraction. */
    public static void main(String[] arguments) {
        Path folder = Path.of(arguments[0]);
        if (arguments[1].equals(RECOVERY)) {
            dieOnceADraftIsBeingDeleted(folder.resolve("db"));
        }
        try (Pergola db = Pergola.open(folder.resolve("db"))) {
            db.importFiles(null, request(folder).again(true).build(), (stage, fraction) -> {
                if (stage.startsWith(arguments[1]) && fraction > Double.parseDouble(arguments[2])) {
                    System.out.println("there");
                    while (true) {
                        LockSupport.park();
                    }
                }
            });
        }
    }

    @BeforeEach
    void writeFiles() throws IOException {
        long seed = Long.getLong("seed", System.nanoTime());
        System.out.println("KilledImportTest: -Dseed=" + seed);
        edges = new Random(seed)
                .ints(EDGES, 0, PEOPLE * PEOPLE)
                .mapToObj(pair -> pair / PEOPLE + "," + pair % PEOPLE)
                .toList();
        Files.write(
                folder.resolve("knows.csv"),
                Stream.concat(Stream.of("from,to"), edges.stream()).toList());
        Files.writeString(
                folder.resolve("people.csv"),
                IntStream.range(100, PEOPLE)
                        .mapToObj(id -> id + ",1\n")
                        .collect(Collectors.joining("", "id,seen\n", "")));
    }

    @Test
    void anEmptyGraphStaysEmptyThroughAKillAndAnotherDuringItsRecovery() throws Exception {
        try (Pergola db = open()) {
            db.execute("CREATE GRAPH main");
        }
        Files.writeString(
                folder.resolve("people.csv"),
                IntStream.range(0, PEOPLE).mapToObj(id -> id + "\n").collect(Collectors.joining("", "id\n", "")));

        killAt("Writing the graph", 0.7);
        killAt(RECOVERY, 0);

        try (Pergola db = open()) {
            assertThat(db.execute("MATCH (n) RETURN count(n)").single().getLong(0))
                    .isZero();
            assertThat(db.importFiles(request(folder).build()).edges()).isEqualTo(EDGES);
            assertThat(db.operations().check().isClean()).isTrue();
        }
    }

    @Test
    void theSameImportFinishesOneIntoAGraphWithDataWithoutDoublingAnEdge() throws Exception {
        try (Pergola db = open()) {
            db.execute(
                    "FOR i IN $ids INSERT (:Person {id: i})",
                    Map.of("ids", IntStream.range(0, 1000).boxed().toList()));
        }

        killAt("Preparing", 0);
        try (Pergola db = open()) {
            assertThat(db.execute("MATCH (n) RETURN count(n), count(n.seen)").single())
                    .matches(row -> row.getLong(0) == 1000 && row.getLong(1) == 0);
        }
        killAt("Writing", 0.3);
        killAt("Writing", 0.5);

        try (Pergola db = open()) {
            assertThat(db.importFiles(request(folder).again(true).build()).outcome())
                    .isEqualTo(ImportSummary.Outcome.RESUMED);
            assertThat(db.importFiles(request(folder).build()).outcome()).isEqualTo(ImportSummary.Outcome.REPEATED);
            List<String> found = db.execute("MATCH (a)-[:KNOWS]->(b) RETURN a.id, b.id").rows().stream()
                    .map(row -> row.get(0) + "," + row.get(1))
                    .sorted()
                    .toList();
            assertThat(found.equals(edges.stream().sorted().toList()))
                    .as("%d edges are those of the file", found.size())
                    .isTrue();
            assertThat(db.execute("MATCH (n) RETURN count(n), count(n.seen)").single())
                    .matches(row -> row.getLong(0) == PEOPLE && row.getLong(1) == PEOPLE - 100);
            assertThat(db.operations().check().isClean()).isTrue();
        }
    }

    /** Opening deletes the killed import's tables, so the process halts when the folder starts to shrink. */
    private static void dieOnceADraftIsBeingDeleted(Path db) {
        long before = DurableFiles.treeBytes(db);
        new Thread(() -> {
                    while (DurableFiles.treeBytes(db) > before - 10_000) {
                        Thread.onSpinWait();
                    }
                    System.out.println("there");
                    Runtime.getRuntime().halt(137);
                })
                .start();
        Pergola.open(db);
        while (true) {
            LockSupport.park();
        }
    }

    /** The job does not wait for the caller that hears of its progress, so the kill lands among its commits. */
    private void killAt(String stage, double fraction) throws Exception {
        Path errors = folder.resolve("errors");
        Process child = ChildJvm.likeThisOne()
                .command(KilledImportTest.class, errors, folder.toString(), stage, String.valueOf(fraction))
                .start();
        try {
            assertThat(child.inputReader().readLine())
                    .as(() -> errors + ": " + Assertions.contentOf(errors.toFile()))
                    .isEqualTo("there");
        } finally {
            child.destroyForcibly().waitFor();
        }
    }

    private Pergola open() {
        return Pergola.open(folder.resolve("db"));
    }

    private static ImportRequest.Builder request(Path folder) {
        return ImportRequest.builder()
                .vertices(VertexFile.of(folder.resolve("people.csv"), "Person"))
                .edges(EdgeFile.of(folder.resolve("knows.csv"), "KNOWS"));
    }
}
