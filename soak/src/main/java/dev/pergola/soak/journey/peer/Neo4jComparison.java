package dev.pergola.soak.journey.peer;

import com.fasterxml.jackson.databind.MappingIterator;
import dev.pergola.soak.bench.Engine;
import dev.pergola.soak.child.ChildJvm;
import dev.pergola.soak.journey.Fixture;
import dev.pergola.soak.journey.Input;
import dev.pergola.soak.journey.JsonLines;
import dev.pergola.soak.journey.Judgement;
import dev.pergola.soak.journey.NativeJourney;
import dev.pergola.soak.journey.Oracle;
import dev.pergola.soak.journey.Query;
import dev.pergola.soak.journey.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;

/** Neo4j loads a journey's files and answers its inputs in a process of its own, and the oracle judges the rows here. */
public final class Neo4jComparison {
    private static final String REPLIES_CLASS = "dev.pergola.soak.peers.Neo4jReplies";

    private Neo4jComparison() {}

    /**
     * A judgement for each query; empty if the journey is not on a native graph, or Neo4j is not on the class path.
     *
     * @param oracle one that has not been advanced
     * @param samples how many ordinary inputs of each query to run, besides the special ones
     */
    public static Optional<List<Judgement>> run(Fixture fixture, Oracle oracle, int samples)
            throws IOException, InterruptedException {
        if (!(fixture.journey() instanceof NativeJourney) || System.getenv("PERGOLA_PEERS_CLASS_PATH") == null) {
            return Optional.empty();
        }
        List<Query> queries = fixture.journey().queries();
        fixture.files();
        fixture.inputs(queries.get(0));
        Path work = Files.createTempDirectory(fixture.directory().toAbsolutePath(), "neo4j-replies");
        ask(fixture, samples, work);
        List<Judgement> judgements = new ArrayList<>();
        for (Query query : queries) {
            try (MappingIterator<Reply> replies = JsonLines.reader(repliesFile(work, query), Reply.class)) {
                judgements.add(Judgement.of(oracle, query, inputs(fixture, query, samples), input -> replies.next()));
            }
        }
        PathUtils.deleteDirectory(work);
        return Optional.of(judgements);
    }

    /** Those that Neo4j is asked, in order. */
    public static List<Input> inputs(Fixture fixture, Query query, int samples) throws IOException {
        return fixture.inputsToJudge(query, samples).stream()
                .filter(input -> input.kind() != Input.Kind.OVER_BUDGET)
                .toList();
    }

    public static Path repliesFile(Path folder, Query query) {
        return folder.resolve(query.id() + ".jsonl");
    }

    private static void ask(Fixture fixture, int samples, Path work) throws IOException, InterruptedException {
        List<String> options = new ArrayList<>(Engine.NEO4J.jvmOptions());
        options.add("-Xmx3g");
        Path log = work.resolve("neo4j.log");
        Process child = new ChildJvm(Engine.NEO4J.classPath(), options)
                .command(
                        REPLIES_CLASS,
                        log,
                        fixture.journey().name(),
                        fixture.tier().toString(),
                        fixture.directory().toAbsolutePath().toString(),
                        String.valueOf(samples),
                        work.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        int status = ChildJvm.await(child);
        if (status != 0) {
            throw new IOException("Neo4j's process ended with status " + status + ". See " + log);
        }
    }
}
