package dev.pergola.soak.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ReportTest {
    @Test
    void takesTheWorstNearestRankOfTheRounds() {
        Measurement steady = Measurement.ofRound(LongStream.rangeClosed(1, 20).toArray(), 0);
        Measurement spiky = Measurement.ofRound(new long[] {90, 1, 2}, 0);

        assertThat(steady).isEqualTo(new Measurement(10, 19, 20, 0, 0));
        assertThat(steady.worst(spiky)).isEqualTo(new Measurement(10, 90, 90, 0, 0));
    }

    @Test
    void givesNoRatioWhereAnswersDiffer() {
        Report report = new Report();
        report.add(Engine.PERGOLA, Workload.LOOKUP, new Measurement(1000, 1000, 1000, 7, 0), false);
        report.add(Engine.NEO4J, Workload.LOOKUP, new Measurement(4000, 4000, 4000, 8, 0), false);

        assertThat(report.answersAgree()).isFalse();
        assertThat(report.table()).contains("ANSWERS DIFFER").doesNotContain("0.25");
    }

    @Test
    void aCommitMayMeetItsTargetThroughTheFloor() {
        Report report = new Report();
        report.add(Engine.PERGOLA, Workload.COMMIT_1, new Measurement(2000, 2000, 2000, 7, 0), false);
        report.add(Engine.NEO4J, Workload.COMMIT_1, new Measurement(4000, 4000, 4000, 7, 0), true);
        assertThat(report.table()).contains("0.50", "missed", "Neo4j (earlier run)");

        report.add(Engine.LEVELDB, Workload.COMMIT_1, new Measurement(1000, 1000, 1000, 0, 0), false);

        assertThat(report.answersAgree()).isTrue();
        assertThat(report.table()).contains("| met");
    }
}
