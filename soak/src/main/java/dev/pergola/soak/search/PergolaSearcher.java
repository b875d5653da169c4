package dev.pergola.soak.search;

import dev.pergola.Pergola;
import dev.pergola.QueryOptions;
import dev.pergola.Rows;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Pergola, embedded, with its usual settings. */
public final class PergolaSearcher implements Searcher {
    private static final int DOCUMENTS_PER_COMMIT = 5000;
    private static final QueryOptions PATIENT = QueryOptions.DEFAULT.withTimeout(Duration.ofHours(1));
    private static final String SEARCH = "CALL vector_search('meaning', $vector, k => 10, candidates => $candidates";

    private final Pergola db;

    public PergolaSearcher(Path store) {
        db = Pergola.open(store);
    }

    @Override
    public void load(Embeddings data) {
        db.execute("CREATE UNIQUE INDEX doc_id ON VERTEX Doc (id); CREATE INDEX doc_tenant ON VERTEX Doc (tenant)");
        inBatches(
                data,
                "FOR d IN $all INSERT (:Doc {id: d[0], tenant: d[1], embedding: d[2]})",
                id -> List.of(id, data.tenantOf(id), data.vectorOf(id)));
        inBatches(
                data,
                "FOR d IN $all MATCH (a:Doc {id: d[0]}) FOR id IN d[1] MATCH (b:Doc {id: id}) INSERT (a)-[:CITES]->(b)",
                id -> List.of(id, data.citedBy(id)));
    }

    @Override
    public void createIndex() {
        db.execute(
                "CREATE VECTOR INDEX meaning ON VERTEX Doc (embedding) OPTIONS (dimensions => " + Embeddings.DIMENSIONS
                        + ")",
                Map.of(),
                PATIENT);
    }

    @Override
    public List<Long> nearest(float[] vector, long tenant, int candidates) {
        return tenant == Embeddings.ANY_TENANT
                ? column(SEARCH + ") YIELD vertex RETURN vertex.id", vector, tenant, candidates)
                : column(
                        SEARCH + ", filter => {tenant: $tenant}) YIELD vertex RETURN vertex.id",
                        vector,
                        tenant,
                        candidates);
    }

    @Override
    public long countTwoHops(float[] vector, int candidates) {
        return column(
                        SEARCH + ") YIELD vertex MATCH (vertex)-[:CITES]->()-[:CITES]->(d) RETURN count(DISTINCT d)",
                        vector,
                        Embeddings.ANY_TENANT,
                        candidates)
                .get(0);
    }

    @Override
    public void close() {
        db.close();
    }

    private List<Long> column(String text, float[] vector, long tenant, int candidates) {
        Map<String, @Nullable Object> parameters = new HashMap<>();
        parameters.put("vector", vector);
        parameters.put("tenant", tenant);
        parameters.put("candidates", candidates == USUAL_CANDIDATES ? null : candidates);
        List<Long> values = new ArrayList<>();
        try (Rows rows = db.query(text, parameters)) {
            while (rows.next()) {
                values.add(rows.getLong(0));
            }
        }
        return values;
    }

    private void inBatches(Embeddings data, String text, LongFunction<List<?>> item) {
        for (int from = 0; from < data.count(); from += DOCUMENTS_PER_COMMIT) {
            LongStream ids = LongStream.range(from, Math.min(data.count(), from + DOCUMENTS_PER_COMMIT));
            db.execute(text, Map.of("all", ids.mapToObj(item).toList()), PATIENT);
        }
    }
}
