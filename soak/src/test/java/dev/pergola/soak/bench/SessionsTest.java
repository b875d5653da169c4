package dev.pergola.soak.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.soak.data.PeopleGraph;
import dev.pergola.soak.data.WideGraph;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionsTest {
    private static final PeopleGraph GRAPH = new WideGraph(200, 2000, 1);
    private static final double EFFORT = 0.0002;

    @Test
    void everyInterfaceAnswersAsTheEmbeddedOneDoes(@TempDir Path folder) throws IOException {
        PeopleFiles files = PeopleFiles.of(GRAPH, folder);
        Path store = folder.resolve("store");
        new PergolaContender().load(GRAPH, files.folder(), store);
        List<Engine> engines = List.of(Engine.PERGOLA, Engine.TYPED, Engine.JDBC, Engine.HTTP, Engine.CLIENT);
        List<Workload> workloads = List.of(Workload.values()).stream()
                .filter(workload -> workload.isOn(GRAPH) && Engine.HTTP.runs(workload))
                .toList();
        Map<Workload, List<Long>> checksums = new EnumMap<>(Workload.class);

        // Opened throughout, so that the sessions share one database.
        try (Contender.Session embedded = new PergolaContender().open(GRAPH, store)) {
            List<Object> sum = new ArrayList<>();
            embedded.run(Statement.SUM, Map.of(), sum::add);
            assertThat(sum).containsExactly(files.sum());
            for (boolean writes : List.of(false, true)) {
                for (Engine engine : engines) {
                    try (Contender.Session session = new PergolaContender(engine).open(GRAPH, store)) {
                        workloads.stream()
                                .filter(workload -> workload.writes() == writes)
                                .forEach(workload -> checksums
                                        .computeIfAbsent(workload, unused -> new ArrayList<>())
                                        .add(new Timing(session, workload, GRAPH, EFFORT)
                                                .measure()
                                                .checksum()));
                    }
                }
            }
        }

        assertThat(checksums).containsOnlyKeys(workloads);
        checksums.forEach((workload, found) ->
                assertThat(found).as(workload.title).hasSameSizeAs(engines).containsOnly(found.get(0)));
    }
}
