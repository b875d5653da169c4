package dev.pergola.actors;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The graphs that an operation works on, one after the other. */
final class ChosenGraphs {
    private ChosenGraphs() {}

    /** Gives the action exact names. A null name means the tables and every graph that is not dropped meanwhile. */
    static void forEach(Database database, @Nullable String graph, Consumer<String> action) {
        List<String> names = graph == null ? keyspaces(database) : List.of(exactName(database, graph));
        for (String name : names) {
            if (Thread.currentThread().isInterrupted()) {
                throw Failures.interrupted();
            }
            try {
                action.accept(name);
            } catch (CodedException e) {
                if (graph != null || e.code() != ErrorCode.GRAPH_NOT_FOUND) {
                    throw e;
                }
            }
        }
    }

    static String exactName(Database database, String graph) {
        return database.graphs()
                .resolve(new GraphName(graph, graph.equals(GraphName.TABLES.text())))
                .text();
    }

    /** Keeps the graph's files on disk while the action runs. */
    static <T> T use(Database database, String name, Function<OpenGraph, T> action) {
        OpenGraph graph = enter(database, name);
        try {
            return action.apply(graph);
        } finally {
            graph.leave();
        }
    }

    /** Never gives the blank graph. */
    static OpenGraph enter(Database database, String name) {
        OpenGraph graph = database.graphs().enter(new GraphName(name, true));
        if (graph.isBlank()) {
            graph.leave();
            throw new CodedException(
                    ErrorCode.GRAPH_NOT_FOUND, "There is no graph named " + name + ". The database has none.");
        }
        return graph;
    }

    private static List<String> keyspaces(Database database) {
        database.checkOpen();
        return database.folder().keyspaces();
    }
}
