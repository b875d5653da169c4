package dev.pergola.actors;

import static dev.pergola.actors.Fixture.assertFails;
import static dev.pergola.actors.Fixture.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pergola.PergolaException;
import dev.pergola.operations.Approvals;
import dev.pergola.operations.JobState;
import dev.pergola.operations.MaintenanceStep;
import dev.pergola.operations.MaintenanceStep.Action;
import dev.pergola.operations.MaintenanceStep.State;
import dev.pergola.operations.Progress;
import dev.pergola.storage.folder.DatabaseFolder;
import dev.pergola.storage.keyspace.KeyView;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class ApprovalsTest {
    private static final int EDGES = 3000;
    private static final String USER = System.getProperty("user.name");

    @TempDir
    Path folder;

    @Test
    void everyStepIsInTheTrailAfterReopening() {
        try (Fixture fixture = new Fixture(folder)) {
            fixture.addItems(10);
            Approvals desk = fixture.db.operations().approvals();
            long repair = desk.stage(Action.REPAIR, "MAIN", "first").request();
            long compact = desk.stage(Action.COMPACT, null, "first").request();
            assertThat(fixture.db.jobs().list()).isEmpty();

            assertThat(desk.approve(repair, "second").note()).isEqualTo("keys mended: 0");
            desk.reject(compact, "second", "not now");
            fixture.db.operations().checkpoint();
            desk.stage(Action.CHECKPOINT, null, "first");

            assertFails("not_found", () -> desk.approve(compact, "second"));
            assertFails("not_found", () -> desk.reject(repair, "second", ""));
            assertFails("graph_not_found", () -> desk.stage(Action.REPAIR, "other", "first"));
        }
        try (Fixture fixture = new Fixture(folder)) {
            Approvals desk = fixture.db.operations().approvals();
            assertThat(desk.audit(0))
                    .extracting(
                            MaintenanceStep::request,
                            MaintenanceStep::graph,
                            MaintenanceStep::state,
                            MaintenanceStep::actor)
                    .containsExactly(
                            tuple(1L, "main", State.STAGED, "first"),
                            tuple(2L, null, State.STAGED, "first"),
                            tuple(1L, "main", State.APPROVED, "second"),
                            tuple(1L, "main", State.DONE, "second"),
                            tuple(2L, null, State.REJECTED, "second"),
                            tuple(6L, null, State.STAGED, USER),
                            tuple(6L, null, State.APPROVED, USER),
                            tuple(6L, null, State.DONE, USER),
                            tuple(9L, null, State.STAGED, "first"));
            assertThat(desk.open()).isEqualTo(desk.audit(8));
            assertThat(desk.audit(Long.MAX_VALUE)).isEmpty();
        }
    }

    @Test
    void aRequestExpiresAfterTenMinutes() {
        try (Fixture fixture = new Fixture(folder)) {
            long late = deskOf(fixture, Duration.ofMinutes(-10))
                    .stage(Action.COMPACT, null, "")
                    .request();
            long timely = deskOf(fixture, Duration.ofMinutes(-9))
                    .stage(Action.COMPACT, null, "")
                    .request();
            Approvals desk = fixture.db.operations().approvals();

            assertFails("not_found", () -> desk.approve(late, ""));
            assertThat(desk.approve(timely, "").state()).isEqualTo(State.DONE);
            assertThat(desk.audit(0))
                    .filteredOn(step -> step.request() == late)
                    .map(MaintenanceStep::state)
                    .containsExactly(State.STAGED, State.EXPIRED);
        }
    }

    @Test
    void ofRacingApprovalsOneApplies() {
        try (Fixture fixture = new Fixture(folder)) {
            Approvals desk = fixture.db.operations().approvals();
            long request = desk.stage(Action.CHECKPOINT, null, "").request();
            AtomicInteger refused = new AtomicInteger();
            Race.onThreads(4, thread -> {
                try {
                    desk.approve(request, "");
                } catch (PergolaException e) {
                    refused.addAndGet(e.code().equals("not_found") ? 1 : 0);
                }
            });
            assertThat(refused).hasValue(3);
            assertThat(desk.audit(0))
                    .map(MaintenanceStep::state)
                    .containsExactly(State.STAGED, State.APPROVED, State.DONE);
        }
    }

    /** The trail is left as by a crash between an approval and the start of its work. */
    @Test
    void approvedRequestsAreSettledAtTheNextOpen() throws Exception {
        try (Fixture fixture = new Fixture(folder)) {
            fixture.addItems(10);
            AuditTrail trail = new AuditTrail(fixture.inside().folder().system());
            for (String graph : List.of("main", "dropped")) {
                trail.append(number -> new MaintenanceStep(
                        number, Instant.EPOCH, number, Action.REPAIR, graph, State.APPROVED, "a", ""));
            }
            try (KeyView view = trail.system().view()) {
                assertThat(HexFormat.of()
                                .formatHex(view.family((byte) 'A')
                                        .iterator()
                                        .next()
                                        .value()))
                        .isEqualTo(
                                "010114313937302d30312d30315430303a30303a30305a0106524550414952046d61696e08415050524f564544016100");
            }
        }
        try (Fixture fixture = new Fixture(folder)) {
            Approvals desk = fixture.db.operations().approvals();
            await(() -> desk.open().isEmpty());
            assertThat(desk.audit(2))
                    .extracting(MaintenanceStep::graph, MaintenanceStep::state)
                    .containsExactlyInAnyOrder(tuple("main", State.DONE), tuple("dropped", State.FAILED));
        }
    }

    @Test
    void aRepairThatIsKilledAfterItsApprovalIsSettledAtTheNextOpen() throws Exception {
        try (Fixture fixture = new Fixture(folder)) {
            fixture.db.execute("FOR i IN $ids INSERT (:A)-[:TO]->(:B)", Map.of("ids", Fixture.numbers(EDGES)));
        }
        OperationsTest.loseIncomingKeys(folder);
        assertThat(ChildProcess.firstLineBeforeKill(ApprovalsTest.class, folder))
                .isEqualTo("repairing");
        try (DatabaseFolder killed = DatabaseFolder.openExisting(folder)) {
            assertThat(new AuditTrail(killed.system()).open())
                    .map(MaintenanceStep::state)
                    .containsExactly(State.APPROVED);
        }

        try (Fixture fixture = new Fixture(folder)) {
            Approvals desk = fixture.db.operations().approvals();
            await(() -> desk.open().isEmpty());

            assertThat(desk.audit(0))
                    .map(step -> step.state() + " " + step.actor())
                    .containsExactly("STAGED first", "APPROVED second", "DONE second");
            assertThat(desk.audit(2).get(0).note()).endsWith("settled after a restart");
            assertThat(fixture.db.operations().check().isClean()).isTrue();
        }
    }

    @Test
    void aFailureOfBothStepsInOneCallIsInTheTrail() throws Exception {
        try (Fixture fixture = new Fixture(folder)) {
            fixture.addItems(10);
            Runnable release = fixture.holdTheTurn();
            Progress cancelling = (stage, fraction) -> {
                fixture.db.jobs().cancel("repair main");
            };
            CompletableFuture<?> repair = CompletableFuture.runAsync(
                    () -> fixture.db.operations().repair("main", cancelling), Background.UNBOUNDED);
            await(() -> fixture.db.jobs().list().stream().anyMatch(job -> job.state() == JobState.CANCELLED));
            release.run();

            assertFails("cancelled", repair::join);
            assertThat(fixture.db.operations().approvals().audit(0))
                    .map(step -> step.state() + " " + step.actor())
                    .containsExactly("STAGED " + USER, "APPROVED " + USER, "FAILED " + USER);
        }
    }

    /** The job is left as by a repair that met a full disk, and whose request has therefore failed. */
    @Test
    void anUnfinishedRepairWithoutAnOpenRequestWaitsForTheNextApproval() throws Exception {
        try (Fixture fixture = new Fixture(folder)) {
            fixture.addItems(10);
            fixture.holdTheTurn();
            fixture.inside().jobs().repeat(RepairSteps.define("main"));
        }
        try (Fixture fixture = new Fixture(folder)) {
            assertThat(fixture.db.jobs().await("repair main").state()).isEqualTo(JobState.PAUSED);

            fixture.db.operations().repair();
            assertThat(fixture.db.jobs().status("repair main").state()).isEqualTo(JobState.DONE);
        }
    }

    @Test
    void aCloseEndsACompactionForGood() throws Exception {
        CompletableFuture<?> compaction;
        try (Fixture fixture = new Fixture(folder)) {
            fixture.addItems(10);
            fixture.holdTheTurn();
            compaction = CompletableFuture.runAsync(fixture.db.operations()::compact, Background.UNBOUNDED);
            await(() -> fixture.waitingCommits() == 1);
        }
        assertFails("database_closed", compaction::join);
        try (DatabaseFolder closed = DatabaseFolder.openExisting(folder)) {
            assertThat(new AuditTrail(closed.system()).after(0, 10))
                    .map(MaintenanceStep::state)
                    .containsExactly(State.STAGED, State.APPROVED, State.FAILED);
        }
    }

    /** The child that is killed. It lets the repair take one step at a time, and none once it has made progress. */
    public static void main(String[] arguments) {
        Fixture fixture = new Fixture(Path.of(arguments[0]));
        Approvals desk = fixture.db.operations().approvals();
        long request = desk.stage(Action.REPAIR, "main", "first").request();
        var writer = fixture.inside().graphs().enter(null).writer();
        Ticket[] turn = {writer.takeTurn()};
        desk.approve(request, "second", (stage, fraction) -> {
            if (fraction > 0) {
                System.out.println("repairing");
            } else {
                Ticket held = turn[0];
                turn[0] = writer.takeTurn();
                writer.giveBack(held);
            }
        });
    }

    private static Approvals deskOf(Fixture fixture, Duration offset) {
        return new ApprovalDesk(
                fixture.inside(), fixture.inside().folder().system(), Clock.offset(Clock.systemUTC(), offset));
    }
}
