package dev.pergola.http.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.pergola.Pergola;
import dev.pergola.Sample;
import dev.pergola.operations.Approvals;
import dev.pergola.operations.GraphOverview;
import dev.pergola.operations.MaintenanceStep;
import dev.pergola.operations.Overview;
import dev.pergola.storage.value.Vertex;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The overview, the sample and approvals, embedded and through the client. */
class OverviewTest {
    private static TestServer server;
    private static Pergola local;
    private static Pergola remote;

    @BeforeAll
    static void serve(@TempDir Path folder) {
        server = new TestServer(folder.resolve("db"));
        local = Pergola.open(folder.resolve("db"));
        remote = server.client();
        local.execute(
                "CREATE GRAPH pair; CREATE GRAPH star; CREATE TABLE t (a BIGINT); INSERT INTO t VALUES (1), (2);"
                        + " USE pair; INSERT (a:A {x: 1})-[:R]->(:B), (a)-[:R]->(:B); CREATE UNIQUE INDEX x ON VERTEX A (x);"
                        + " USE star; INSERT (h:Hub) FOR i IN $n INSERT (h)-[:R]->(:Leaf); INSERT (:Rare)",
                TestServer.THOUSAND);
    }

    @AfterAll
    static void stop() {
        remote.close();
        server.close();
        local.close();
    }

    @Test
    void theOverviewCountsAndSaysHowLabelsConnect() {
        Overview overview = remote.operations().overview();
        GraphOverview pair = overview.graphs().get(0);

        assertThat(pair).isEqualTo(local.operations().overview().graphs().get(0));
        assertThat(overview.tableRows()).containsExactly(entry("t", 2L));
        assertThat(overview.graphs()).map(GraphOverview::vertices).containsExactly(3L, 1002L);
        assertThat(overview.diskBytes()).isPositive();
        assertThat(pair.vertexLabels()).containsExactly(entry("A", 1L), entry("B", 2L));
        assertThat(pair.indexes())
                .containsExactly(new GraphOverview.Index("x", "vertex", "A", List.of("x"), true, "ready"));
        assertThat(pair.statistics().connections()).contains(new GraphOverview.Connection("R", "A", "B", 2));
        assertThat(pair.statistics().degrees())
                .containsExactly(new GraphOverview.Degrees("R", List.of(0L, 2L), List.of(2L)));
    }

    @Test
    void aSampleIsBoundedAndSaysWhetherItIsOne() {
        Sample whole = remote.graph("pair").sample(3);
        assertThat(List.of(whole.vertices().size(), whole.edges().size(), whole.sampled()))
                .isEqualTo(List.of(3, 2, false));

        Sample part = local.graph("star").sample(20);
        Set<Long> ids = part.vertices().stream().map(Vertex::id).collect(Collectors.toSet());
        assertThat(part.sampled()).isTrue();
        assertThat(part.totalEdges()).isEqualTo(1000);
        assertThat(ids).hasSize(20);
        assertThat(part.vertices()).flatMap(Vertex::labels).contains("Hub", "Leaf", "Rare");
        assertThat(part.edges()).hasSize(18).allSatisfy(edge -> assertThat(ids).contains(edge.source(), edge.target()));
        assertThat(remote.graph("star").sample(20)).isEqualTo(part);
    }

    @Test
    void theServerRecordsTheTokenOfEachStep() {
        Approvals desk = remote.operations().approvals();
        MaintenanceStep staged = desk.stage(MaintenanceStep.Action.COMPACT, "pair", "operator");
        assertThat(staged.actor()).isEqualTo("token admin: operator");
        assertThat(desk.open()).containsExactly(staged);

        assertThat(desk.approve(staged.request(), "").state()).isEqualTo(MaintenanceStep.State.DONE);
        desk.reject(desk.stage(MaintenanceStep.Action.REPAIR, null, "").request(), "", "no");
        assertThat(desk.audit(0))
                .hasSize(5)
                .isEqualTo(local.operations().approvals().audit(0));
    }
}
