package dev.pergola.query.algorithm;

import static dev.pergola.query.algorithm.Argument.DAMPING;
import static dev.pergola.query.algorithm.Argument.ITERATIONS;
import static dev.pergola.query.algorithm.Argument.SOURCE;
import static dev.pergola.query.algorithm.Argument.SOURCES;
import static dev.pergola.query.algorithm.Argument.TIES;
import static dev.pergola.query.algorithm.Argument.TOLERANCE;
import static dev.pergola.query.algorithm.Argument.WEIGHT;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.ValueKind;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The algorithms, with their arguments. */
public enum AlgorithmKind {
    DEGREE("The number of each vertex's edges.", ValueKind.INTEGER),
    PAGERANK(
            "Each vertex's PageRank. They add up to 1.",
            ValueKind.FLOAT,
            ITERATIONS,
            DAMPING,
            TOLERANCE,
            WEIGHT,
            SOURCES),
    WEAK_COMPONENTS("The smallest ID among the vertices that each is connected to.", null),
    STRONG_COMPONENTS("The smallest ID among the vertices that each reaches and is reached from.", null),
    LABEL_PROPAGATION("Each vertex's community, by the votes of its neighbours.", null, ITERATIONS, TIES),
    LOCAL_CLUSTERING("The share of the possible edges among each vertex's neighbours that exist.", ValueKind.FLOAT),
    TRIANGLE_COUNT("The number of triangles that each vertex is part of.", ValueKind.INTEGER),
    BFS("The fewest edges from a source to each vertex that it reaches.", ValueKind.INTEGER, SOURCE),
    DISTANCES("The least sum of weights from a source to each vertex that it reaches.", null, SOURCE, WEIGHT);

    private final String description;
    private final @Nullable ValueKind valueKind;

    @SuppressWarnings("ImmutableEnumChecker") // The list cannot be changed.
    private final List<Argument> arguments;

    AlgorithmKind(String description, @Nullable ValueKind valueKind, Argument... own) {
        this.description = description;
        this.valueKind = valueKind;
        this.arguments = Stream.concat(
                        Stream.of(own),
                        Stream.of(
                                Argument.DIRECTION, Argument.VERTEX_LABELS, Argument.EDGE_LABELS, Argument.ID_PROPERTY))
                .toList();
    }

    /** The algorithm with this name, in any letter case, or {@code invalid_argument}. */
    public static AlgorithmKind named(String name) {
        List<String> names = Stream.of(values()).map(AlgorithmKind::text).toList();
        int position = names.indexOf(name.toLowerCase(Locale.ROOT));
        if (position < 0) {
            throw new CodedException(
                    ErrorCode.INVALID_ARGUMENT,
                    "There is no algorithm " + name + ". Choose one of " + String.join(", ", names) + ".");
        }
        return values()[position];
    }

    /** As users write it. */
    public String text() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String description() {
        return description;
    }

    /** Null if it depends on the graph. */
    public @Nullable ValueKind valueKind() {
        return valueKind;
    }

    /** In the order of their positions. */
    public List<Argument> arguments() {
        return arguments;
    }
}
