package dev.pergola.soak.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.Pergola;
import dev.pergola.soak.data.Dataset;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * {@code ./pergola query}, from start to exit. It makes too few calls for its checksum to equal another's, so each
 * call is checked against the embedded database.
 */
record CommandSession(Dataset dataset, Path store) implements Contender.Session {
    @Override
    public void run(Statement statement, Map<String, Object> parameters, Consumer<Object> values) {
        try (StatementSession embedded = new StatementSession(Pergola.open(store), dataset)) {
            embedded.run(statement, parameters, values);
        }
    }

    @Override
    public long time(Statement statement, Map<String, Object> parameters, Consumer<Object> values) {
        try {
            List<String> command = command(statement, parameters);
            long edgesBefore = edgeCount();
            long start = System.nanoTime();
            String printed = outputOf(command);
            long nanos = System.nanoTime() - start;
            if (statement.writes()) {
                checkAdded(edgeCount() - edgesBefore, parameters);
            } else {
                check(statement, parameters, printed);
            }
            return nanos;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private List<String> command(Statement statement, Map<String, Object> parameters) throws IOException {
        Path launcher = Path.of(System.getProperty("pergola.root"), "pergola");
        List<String> command =
                new ArrayList<>(List.of(launcher.toString(), "query", store.toString(), "--format=json"));
        for (Map.Entry<String, Object> parameter : parameters.entrySet()) {
            command.add("--param=" + parameter.getKey() + "=" + Json.text(parameter.getValue()));
        }
        command.add(Statement.textsOn(dataset, Statement::text).apply(statement));
        return command;
    }

    private static String outputOf(List<String> command) throws IOException {
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(command + " ended with status " + process.exitValue());
        }
        return printed;
    }

    private long edgeCount() {
        try (Pergola database = Pergola.open(store)) {
            return database.execute("MATCH ()-[e]->() RETURN count(e)").single().getLong(0);
        }
    }

    private static void checkAdded(long added, Map<String, Object> parameters) {
        if (added != Statement.edgesIn(parameters).size()) {
            throw new IllegalStateException("For " + parameters + ", the command added " + added + " edges.");
        }
    }

    private void check(Statement statement, Map<String, Object> parameters, String printed) throws IOException {
        List<Object> found = new ArrayList<>();
        for (Map<?, ?> row : Json.read(printed, Map[].class)) {
            row.values().forEach(cell -> found.add(Json.valueOf(cell)));
        }
        List<Object> expected = new ArrayList<>();
        run(statement, parameters, expected::add);
        if (Timing.checksum(found) != Timing.checksum(expected)) {
            throw new IllegalStateException("For " + parameters + ", the command answers " + statement + " wrongly.");
        }
    }

    @Override
    public boolean startsAfresh() {
        return true;
    }

    @Override
    public void close() {}
}
