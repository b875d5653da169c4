package dev.pergola.soak.crash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.operations.AlgorithmJob;
import dev.pergola.soak.data.SocialGraph;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@link JobKills} throws if a result differs. {@code soak crash-jobs} is the long form. */
class JobKillsTest {
    private static final long SEED = 11;

    @TempDir
    Path work;

    @Test
    void aJobKilledAtEveryCheckpointPublishesEachRowOnce() throws Exception {
        JobKills kills =
                new JobKills(work, new SocialGraph(60, 300, SEED), pageRank(AlgorithmJob.toTable("j", "ranks")));
        assertThat(kills.atEvery(JobKills.Boundary.BEFORE_JOURNAL)).isEqualTo(6);
    }

    @Test
    void aBatchOfPropertiesThatIsTakenAgainEndsWhereItDid() throws Exception {
        AlgorithmJob job = AlgorithmJob.toProperties("j").with("edges", "degree", Map.of());
        JobKills kills = new JobKills(work, new SocialGraph(60, 300, SEED), job);
        assertThat(kills.atEvery(JobKills.Boundary.BEFORE_JOURNAL)).isEqualTo(5);
    }

    @Test
    void aJobInFilesKilledAtRandomWritesEachVertexOnce() throws Exception {
        System.out.println("Seed " + SEED);
        JobKills kills =
                new JobKills(work, new SocialGraph(20_000, 40_000, SEED), pageRank(AlgorithmJob.toProperties("j")));
        assertThat(kills.atRandom(new Random(SEED), 500, 2)).isPositive();
    }

    private static AlgorithmJob pageRank(AlgorithmJob target) {
        return target.withMaxMemoryBytes(256 << 10).with("rank", "pagerank", Map.of("iterations", 2L));
    }
}
