package dev.pergola.soak.mutation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.query.aggregate.AggregateFunction;
import dev.pergola.query.function.Topic;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Texts that run, and that between them use the whole language. */
final class Corpus {
    private Corpus() {}

    /** Those of the resource, one a line. */
    static List<String> statements() {
        try (InputStream input = Objects.requireNonNull(Corpus.class.getResourceAsStream("corpus.gql"))) {
            return new String(input.readAllBytes(), UTF_8).lines().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One for the example of each function and aggregate. */
    static List<String> calls() {
        Stream<String> functions = Stream.of(Topic.values())
                .flatMap(topic -> topic.functions().stream())
                .map(function -> "MATCH p = ANY CHEAPEST (a:Person {id: 1})-[e:KNOWS COST e.since]->(b) RETURN "
                        + function.manual().example());
        Stream<String> aggregates = Stream.of(AggregateFunction.values())
                .map(function -> "FOR x IN [4, 1, 4, 7, NULL] RETURN "
                        + function.manual().example());
        return Stream.concat(functions, aggregates).toList();
    }
}
