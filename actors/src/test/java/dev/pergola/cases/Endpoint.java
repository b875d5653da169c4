package dev.pergola.cases;

import dev.pergola.Pergola;
import dev.pergola.PergolaException;
import dev.pergola.QueryOptions;
import dev.pergola.Result;
import dev.pergola.Row;
import java.util.List;
import java.util.Map;

/** One way to reach a database. */
@FunctionalInterface
public interface Endpoint {
    /** Runs a text on a graph, which is null for the default one. Parameters are values that JSON can hold. */
    Answer run(String graph, String text, Map<String, Object> parameters);

    sealed interface Answer {}

    /** Each value is as the Java API gives it, or as its JSON form reads: Long, Double, String, List, Map and so on. */
    record Table(List<String> columns, List<List<Object>> rows, List<String> warnings) implements Answer {}

    record Failure(String code, String message) implements Answer {}

    static Endpoint embedded(Pergola db) {
        return (graph, text, parameters) -> {
            try {
                Result result = db.execute(text, parameters, QueryOptions.DEFAULT.withGraph(graph));
                List<List<Object>> rows =
                        result.rows().stream().map(Row::values).toList();
                return new Table(result.columns(), rows, result.summary().warnings());
            } catch (PergolaException e) {
                return new Failure(e.code(), e.getMessage());
            }
        };
    }
}
