package dev.pergola.actors;

import static dev.pergola.actors.Fixture.assertFails;
import static dev.pergola.actors.Fixture.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pergola.PergolaException;
import dev.pergola.actors.job.JobDefinition;
import dev.pergola.operations.Approvals;
import dev.pergola.operations.MaintenanceStep;
import dev.pergola.operations.MaintenanceStep.Action;
import dev.pergola.operations.MaintenanceStep.State;
import dev.pergola.storage.keyspace.KeyView;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class ApprovalsTest {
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
                            tuple(1L, "main", State.DONE, ""),
                            tuple(2L, null, State.REJECTED, "second"),
                            tuple(6L, null, State.DONE, ""),
                            tuple(7L, null, State.STAGED, "first"));
            assertThat(desk.open()).isEqualTo(desk.audit(6));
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

    /** The trail is left as by a crash between an approval and the start of its job. */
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
    void anApprovedRequestThatCannotStartDoesNotKeepTheDatabaseShut() {
        try (Fixture fixture = new Fixture(folder)) {
            MaintenanceStep approved = new AuditTrail(fixture.inside().folder().system())
                    .append(number -> new MaintenanceStep(
                            number, Instant.EPOCH, number, Action.COMPACT, null, State.APPROVED, "", ""));
            String taken = ApprovedSteps.define(approved).id();
            fixture.inside().jobs().start(new JobDefinition(taken, "another", "", Map.of()), 1);
            assertFails("unsupported_format", () -> fixture.db.jobs().await(taken));
        }
        try (Fixture fixture = new Fixture(folder)) {
            assertThat(fixture.db.operations().approvals().open())
                    .map(MaintenanceStep::state)
                    .containsExactly(State.APPROVED);
        }
    }

    private static Approvals deskOf(Fixture fixture, Duration offset) {
        return new ApprovalDesk(
                fixture.inside(), fixture.inside().folder().system(), Clock.offset(Clock.systemUTC(), offset));
    }
}
