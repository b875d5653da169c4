package dev.pergola.soak.bench;

import dev.pergola.soak.data.Dataset;
import dev.pergola.soak.data.PeopleGraph;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * Kuzu, through its makers' Node.js package, with prepared statements. Calls are timed inside that process. A Kuzu node
 * has one label, so a vertex with two is loaded under each, and so are its edges. Each pair of end labels gets a table of its own, which is faster than one table with several pairs.
 */
public final class KuzuContender implements Contender {
    private static final Map<String, String> TYPES =
            Map.of("int", "INT64", "long", "INT64", "double", "DOUBLE", "LABEL", "STRING", "boolean", "BOOLEAN");
    private static final Pattern EDGE_LABEL = Pattern.compile("(\\[\\w*:|\\|)(\\w+)");
    private static final Map<String, String> ENDS = Map.of(
            "knows", "Person>Person",
            "isPartOf", "City>Country",
            "isLocatedIn", "Person>City",
            "hasMember", "Forum>Person",
            "containerOf", "Forum>Post",
            "hasType", "Tag>TagClass",
            "hasInterest", "Person>Tag");

    @Override
    public Loaded load(Dataset dataset, Path files, Path store) throws IOException {
        Map<String, String> tables = new LinkedHashMap<>();
        List<String> copies = new ArrayList<>();
        for (Dataset.Vertices file : dataset.vertexFiles()) {
            Path path = files.resolve(file.file());
            for (String label : file.labels()) {
                tables.put(
                        label,
                        "CREATE NODE TABLE " + label + " (id " + (dataset.key(0) instanceof String ? "STRING" : "INT64")
                                + " PRIMARY KEY" + columns(path, 1) + ")");
                copies.add("COPY " + label + " FROM " + quoted(path) + " (header = true)");
            }
        }
        for (Dataset.Edges file : dataset.edgeFiles()) {
            Path path = files.resolve(file.file());
            for (String from : file.source().labels()) {
                for (String to : file.target().labels()) {
                    String table = from + "_" + file.label() + "_" + to;
                    tables.put(
                            table,
                            "CREATE REL TABLE " + table + " (FROM " + from + " TO " + to + columns(path, 2) + ")");
                    copies.add("COPY " + table + " FROM " + quoted(path) + " (header = true)");
                }
            }
        }
        long nanos = 0;
        try (Child kuzu = new Child(dataset, Files.createDirectories(store))) {
            for (String text :
                    Stream.concat(tables.values().stream(), copies.stream()).toList()) {
                nanos += kuzu.ask(text, Map.of()).nanos;
            }
        }
        return new Loaded(Duration.ofNanos(nanos), PathUtils.sizeOfDirectory(store));
    }

    @Override
    public Session open(Dataset dataset, Path store) throws IOException {
        return new Child(dataset, store);
    }

    /** The declarations of a file's columns after the first few. Further labels become a column that answers leave out. */
    private static String columns(Path file, int skipped) throws IOException {
        try (BufferedReader lines = Files.newBufferedReader(file)) {
            return Stream.of(lines.readLine().split(",", -1))
                    .skip(skipped)
                    .map(column -> column.split(":", -1))
                    .map(parts -> ", " + (parts[0].isEmpty() ? "_further" : parts[0]) + " "
                            + (parts.length > 1 ? TYPES.get(parts[1]) : "STRING"))
                    .collect(Collectors.joining());
        }
    }

    private static String quoted(Path path) {
        return "'" + path.toString().replace("\\", "\\\\").replace("'", "\\'") + "'";
    }

    private static String text(Statement statement) {
        return switch (statement) {
            case THREE_HOPS -> "MATCH (a:Person {id: $a})-[:KNOWS* SHORTEST 1..3]->(b:Person) RETURN count(*)";
            case SHORTEST_PATH ->
                "MATCH (a:Person {id: $a})-[e:KNOWS* SHORTEST 1..6]->(b:Person {id: $b}) RETURN length(e)";
            case ALL_SHORTEST -> text(Statement.SHORTEST_PATH).replace("SHORTEST", "ALL SHORTEST");
            default -> statement.text();
        };
    }

    /** The text with a table's name for each edge label. */
    private static String withTables(Statement statement, String text, Dataset dataset) {
        Iterator<String> others = List.of(endsOf(statement).split(" ", -1)).iterator();
        return EDGE_LABEL.matcher(text).replaceAll(edge -> {
            String label = edge.group(2);
            String ends = dataset instanceof PeopleGraph ? "Person>Person" : ENDS.get(label);
            return edge.group(1) + (ends != null ? ends : others.next()).replace(">", "_" + label + "_");
        });
    }

    /** In order, the ends of those of a query's edges whose label joins several kinds of vertex. */
    private static String endsOf(Statement statement) {
        return switch (statement) {
            case LSQB_1 -> "Comment>Post Comment>Tag";
            case LSQB_2 -> "Comment>Person Comment>Post Post>Person";
            case LSQB_4, LSQB_7 -> "Message>Tag Message>Person Person>Message Comment>Message";
            case LSQB_5, LSQB_8 -> "Message>Tag Comment>Message Comment>Tag Comment>Tag";
            default -> "";
        };
    }

    record Reply(long nanos, List<Object> values) {}

    private static final class Child implements Session {
        private final Function<Statement, String> textOf;
        private final Process process;
        private final Writer requests;
        private final BufferedReader replies;

        Child(Dataset dataset, Path store) throws IOException {
            Function<Statement, String> labelled = Statement.textsOn(dataset, KuzuContender::text);
            textOf = statement -> withTables(statement, labelled.apply(statement), dataset);
            String script = Objects.requireNonNull(
                    System.getenv("PERGOLA_KUZU_SCRIPT"), "Kuzu is not installed. Use ./pergola soak.");
            process = new ProcessBuilder(
                            "node", script, store.resolve("graph.kuzu").toString())
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            requests = process.outputWriter(StandardCharsets.UTF_8);
            replies = process.inputReader(StandardCharsets.UTF_8);
        }

        Reply ask(String text, Map<String, Object> parameters) throws IOException {
            requests.write(Json.text(Map.of("text", text, "parameters", parameters)) + "\n");
            requests.flush();
            String reply = replies.readLine();
            if (reply == null) {
                throw new IOException("Kuzu ended at: " + text);
            }
            return Json.read(reply, Reply.class);
        }

        @Override
        public void run(Statement statement, Map<String, Object> parameters, Consumer<Object> values) {
            time(statement, parameters, values);
        }

        @Override
        public long time(Statement statement, Map<String, Object> parameters, Consumer<Object> values) {
            try {
                Reply reply = ask(textOf.apply(statement), parameters);
                reply.values.forEach(values);
                return reply.nanos;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public boolean runsOnTheJvm() {
            return false;
        }

        @Override
        public void close() throws IOException {
            requests.close();
            if (process.onExit().join().exitValue() != 0) {
                throw new IOException("Kuzu ended with status " + process.exitValue());
            }
        }
    }
}
