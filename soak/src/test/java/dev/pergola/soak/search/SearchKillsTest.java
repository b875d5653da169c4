package dev.pergola.soak.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.cli.Main;
import dev.pergola.soak.child.ChildJvm;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SearchKillsTest {
    @TempDir
    Path work;

    @Test
    void searchesAreRightBesideWritesAndAfterAKill() throws Exception {
        long seed = System.nanoTime();
        System.out.println("Seed " + seed);
        SearchKills run = new SearchKills(work, seed);
        run.kill(60);
        run.verify();
        assertThat(run.commits()).isPositive();
    }

    @Test
    void aDatabaseWithoutSearchIndexesLoadsNoLucene() throws Exception {
        String text =
                "CREATE INDEX by_id ON VERTEX A (id); INSERT (:A {id: 1}); CALL search_indexes(); CALL procedures()";
        Process child = ChildJvm.likeThisOne()
                .with("-Xlog:class+load")
                .command(
                        Main.class,
                        work.resolve("errors"),
                        "query",
                        work.resolve("plain").toString(),
                        text)
                .start();
        List<String> lines = child.inputReader().lines().toList();
        assertThat(child.waitFor()).isZero();
        assertThat(lines).anyMatch(line -> line.contains(" dev.pergola.query.procedure.Searches "));
        assertThat(lines.stream().filter(line -> line.contains("org.apache.lucene")))
                .isEmpty();
    }
}
