package dev.pergola.soak.gate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvaluateTest {
    private static final String ROUND = "social/SOC-2-round-2.json";

    private Terminal terminal;
    private InventedRun run;
    private RunFolder folder;

    @BeforeEach
    void sealARun(@TempDir Path work) throws IOException, InterruptedException {
        terminal = Terminal.inNewRepository(work);
        folder = new RunFolder(work.resolve("out"));
        RunFolder.createIgnored(folder.path());
        run = InventedRun.quick(folder.path(), terminal.head());
        folder.seal();
    }

    @Test
    void acceptsAnUntouchedRunThoughItLiesInTheTree() {
        Terminal.Ending ending = evaluate();
        assertThat(ending.output())
                .contains("performance_capacity: NOT_RUN (without ", "the quick tier", "release_decision: NOT_RUN")
                .doesNotContain("REJECTED", "FAIL");
        assertThat(ending.status()).isZero();
        assertThat(terminal.run(
                                new EvaluateCommand(),
                                "--require-pass",
                                folder.path().toString())
                        .status())
                .isEqualTo(1);
    }

    @Test
    void rejectsAnEditedSummary() throws IOException {
        InventedRun.replace(folder.report(), "\"release_decision\" : \"NOT_RUN\"", "\"release_decision\" : \"PASS\"");
        assertFails("REJECTED: report.json has \"PASS\" at /release_decision, where the raw files give \"NOT_RUN\"");
        assertThat(evaluate().output()).doesNotContain("release_decision: ");

        folder.seal();
        InventedRun.replace(folder.report(), "\"p95\" : 1900,", "\"p95\" : 1899,");
        assertFails("has 1899 at /journeys/0/queries/0/rounds/0/latency_nanos/p95, where the raw files give 1900");

        folder.seal();
        InventedRun.replace(folder.page(), "NOT_RUN", "PASS");
        assertFails("REJECTED: index.html");
    }

    @Test
    void rejectsARawFileThatWasEditedAddedOrCutShort() throws IOException {
        run.edit(ROUND, round -> ((ArrayNode) round.at("/samples/NANOS")).set(0, 11));
        assertFails("REJECTED: raw/" + ROUND + " differs from its digest");

        Files.writeString(run.raw("more.log"), "");
        assertFails("REJECTED: raw/more.log has no digest");

        Files.writeString(run.raw(ROUND), "{\"query\":");
        assertFails("REJECTED: raw/" + ROUND + " differs from its digest");
    }

    @Test
    void failsOnAMissingRoundEvenUnderNewDigests() throws IOException {
        Files.delete(run.raw(ROUND));
        assertFails("REJECTED: raw/" + ROUND + " is missing");
        folder.seal();
        assertFails("SOC-2: three whole rounds: round 2 is missing", "performance_capacity: FAIL");
    }

    @Test
    void failsOnTooFewSamplesEvenUnderNewDigests() throws IOException {
        run.edit(ROUND, round -> ((ArrayNode) round.at("/samples/NANOS")).remove(199));
        folder.seal();
        assertFails("round 2 has too few samples: 199 of 200", "performance_capacity: FAIL");
    }

    @Test
    void failsOnATreeThatWasDirtyOrIsNowDirtyOrAtAnotherCommit() throws IOException, InterruptedException {
        Path stray = Files.writeString(terminal.root().resolve("Faster.java"), "");
        assertFails("REJECTED: This tree is dirty (?? Faster.java)");
        Files.delete(stray);

        run.edit("checkouts.ndjson", checkout -> checkout.withArray("changes").add(" M pom.xml"));
        folder.seal();
        assertFails("the tree was dirty: M pom.xml", "release_decision: FAIL");

        terminal.commit();
        assertFails("REJECTED: The run is of commit ");
    }

    @Test
    void rejectsARunThatDidNotEnd() throws IOException {
        Files.delete(folder.path().resolve("SHA256SUMS"));
        assertFails("SHA256SUMS is missing");
    }

    @Test
    void thePageKeepsTextAsTextAndNeedsNoOtherFile() throws IOException {
        run.edit(
                "social/oracle.ndjson",
                judged -> judged.put("mismatches", 1).withArray("examples").add("<img src=x>"));
        folder.seal();
        assertThat(Files.readString(folder.page()))
                .contains("&lt;img src=x&gt;", "P95 latency under the soak", "Memory under the soak", "<polyline")
                .doesNotContain("<img", "<script", "<link", "href=", "url(", "NaN", "Infinity");
    }

    @Test
    void aGateRefusesWrongOptionsAndAFolderInUse() {
        assertRefused("is in use", "--journeys=social");
        assertRefused("The journeys are social", "--journeys=nobody");
        assertRefused("can be at most 200", "--samples=201");
        assertRefused("must be 1 or more", "--opens=0");
        assertRefused("with its unit", "--soak=30");
        assertRefused("--soak names nobody", "--soak=nobody=1m");
        assertRefused("--heap takes a size", "--heap=much");
    }

    private void assertRefused(String message, String option) {
        Terminal.Ending ending = terminal.run(new GateCommand(), "--tier=quick", "--out=" + folder.path(), option);
        assertThat(ending.output()).contains(message);
        assertThat(ending.status()).isEqualTo(2);
    }

    private Terminal.Ending evaluate() {
        return terminal.run(new EvaluateCommand(), folder.path().toString());
    }

    private void assertFails(String... messages) {
        Terminal.Ending ending = evaluate();
        assertThat(ending.output()).contains(messages);
        assertThat(ending.status()).isEqualTo(1);
    }
}
