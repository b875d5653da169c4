package dev.pergola.soak.journey.blocks;

import dev.pergola.query.load.EdgeFile;
import dev.pergola.query.load.VertexFile;
import dev.pergola.soak.journey.CsvFile;
import dev.pergola.soak.journey.NativeJourney;
import dev.pergola.soak.journey.Tier;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A journey whose files are those of a blueprint: one of vertices, and one of edges. */
public abstract class BlockJourney implements NativeJourney {
    private static final String VERTICES = "vertices.csv";
    private static final String EDGES = "edges.csv";

    protected abstract Blueprint<?> blueprint(Tier tier);

    @Override
    public final void write(Tier tier, Path folder) throws IOException {
        Blueprint<?> graph = blueprint(tier);
        List<String> names = names(graph.vertexColumns());
        String header = "id:ID,:LABEL," + String.join(",", graph.vertexColumns());
        try (CsvFile file = new CsvFile(folder.resolve(VERTICES), header)) {
            for (int id = 0; id < tier.vertices(); id++) {
                file.row(cells(names, graph.vertex(id), id, graph.labels(id)));
            }
        }
        names = names(graph.edgeColumns());
        header = ":START_ID,:END_ID,:TYPE," + String.join(",", graph.edgeColumns());
        try (CsvFile file = new CsvFile(folder.resolve(EDGES), header)) {
            for (int id = 0; id < tier.edges(); id++) {
                Relation edge = graph.edge(id);
                file.row(cells(names, edge.properties(), edge.source(), edge.target(), edge.label()));
            }
        }
    }

    @Override
    public final List<VertexFile> vertexFiles(Path folder) {
        return List.of(VertexFile.of(folder.resolve(VERTICES)));
    }

    @Override
    public final List<EdgeFile> edgeFiles(Path folder) {
        return List.of(EdgeFile.of(folder.resolve(EDGES)));
    }

    private static List<String> names(List<String> columns) {
        return columns.stream().map(column -> column.split(":", 2)[0]).toList();
    }

    private static Object[] cells(List<String> names, Map<String, Object> properties, Object... leading) {
        Object[] cells = Arrays.copyOf(leading, leading.length + names.size());
        for (int i = 0; i < names.size(); i++) {
            cells[leading.length + i] = properties.get(names.get(i));
        }
        return cells;
    }
}
