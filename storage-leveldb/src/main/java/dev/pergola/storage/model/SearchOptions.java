package dev.pergola.storage.model;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.Literals;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What makes an index a full-text or a vector index. */
public sealed interface SearchOptions {
    /** The word between {@code CREATE} and {@code INDEX}, in lower case. */
    String type();

    /** As {@code OPTIONS} spells them. */
    Map<String, Object> toMap();

    /** How words are reduced before they are compared. */
    enum Analyzer {
        ENGLISH,
        PLAIN
    }

    enum Similarity {
        COSINE,
        DOT_PRODUCT,
        EUCLIDEAN
    }

    record Text(Analyzer analyzer) implements SearchOptions {
        public static final String TYPE = "fulltext";

        @Override
        public String type() {
            return TYPE;
        }

        @Override
        public Map<String, Object> toMap() {
            return Map.of("analyzer", spelling(analyzer));
        }
    }

    /**
     * The options of an HNSW graph.
     *
     * @param connections how many neighbours a vector is linked to
     * @param buildCandidates how many are considered for that
     */
    record Vectors(int dimensions, Similarity similarity, int connections, int buildCandidates)
            implements SearchOptions {
        public static final String TYPE = "vector";
        public static final int MAX_DIMENSIONS = 16_384;

        /** Below this, no sum of products or of squared differences of two vectors overflows a 32-bit float. */
        private static final double MAX_SQUARED_LENGTH = 1e36;

        @Override
        public String type() {
            return TYPE;
        }

        @Override
        public Map<String, Object> toMap() {
            Map<String, Object> options = new LinkedHashMap<>();
            options.put("dimensions", (long) dimensions);
            options.put("similarity", spelling(similarity));
            options.put("connections", (long) connections);
            options.put("build_candidates", (long) buildCandidates);
            return options;
        }

        /**
         * The value as the index holds it: 32-bit floats, of length 1 if the similarity is the cosine. Throws
         * {@code type_error} if it is no vector for this index.
         *
         * @param subject names the value, at the start of a sentence
         */
        public float[] floatsOf(@Nullable Object value, Supplier<String> subject) {
            if (!(value instanceof List<?> items)) {
                throw unfit(subject, "is " + Literals.show(value));
            } else if (items.size() != dimensions) {
                throw unfit(subject, "has " + items.size() + (items.size() == 1 ? " item" : " items"));
            }
            float[] floats = new float[dimensions];
            double squares = 0;
            for (int i = 0; i < dimensions; i++) {
                if (!(items.get(i) instanceof Number number)) {
                    throw unfit(subject, "holds " + Literals.show(items.get(i)));
                }
                floats[i] = number.floatValue();
                squares += (double) floats[i] * floats[i];
            }
            if (!(squares <= MAX_SQUARED_LENGTH)) {
                throw new CodedException(
                        ErrorCode.TYPE_ERROR,
                        subject.get() + " holds NaN, or is longer than 1e18. Give a vector of ordinary numbers.");
            } else if (similarity == Similarity.COSINE && squares == 0) {
                throw new CodedException(
                        ErrorCode.TYPE_ERROR,
                        subject.get() + " is all zeros, so it has no cosine with any vector. Leave it out.");
            }
            double scale = similarity == Similarity.COSINE ? 1 / Math.sqrt(squares) : 1;
            for (int i = 0; i < dimensions; i++) {
                floats[i] = (float) (floats[i] * scale);
            }
            return floats;
        }

        private CodedException unfit(Supplier<String> subject, String fault) {
            return new CodedException(
                    ErrorCode.TYPE_ERROR, subject.get() + " " + fault + ". Give a list of " + dimensions + " numbers.");
        }
    }

    /** The inverse of {@link #type} and {@link #toMap}, with defaults. Throws {@code invalid_argument}. */
    static SearchOptions of(String type, Map<?, ?> given) {
        SearchOptions options = type.equals(Text.TYPE)
                ? new Text(choice(given, "analyzer", Analyzer.values()))
                : new Vectors(
                        number(given, "dimensions", null, Vectors.MAX_DIMENSIONS),
                        choice(given, "similarity", Similarity.values()),
                        number(given, "connections", 16L, 512),
                        number(given, "build_candidates", 100L, 3200));
        Set<String> known = options.toMap().keySet();
        for (Object name : given.keySet()) {
            if (!known.contains(name)) {
                throw new CodedException(
                        ErrorCode.INVALID_ARGUMENT,
                        "A " + type + " index has no option " + name + ". It has " + String.join(", ", known) + ".");
            }
        }
        return options;
    }

    /** The first choice is the default. */
    private static <T extends Enum<T>> T choice(Map<?, ?> given, String name, T[] choices) {
        Object value = given.get(name);
        for (T choice : choices) {
            if (value == null || (value instanceof String text && text.equalsIgnoreCase(choice.name()))) {
                return choice;
            }
        }
        throw new CodedException(
                ErrorCode.INVALID_ARGUMENT,
                "The option " + name + " is " + Literals.show(value) + ". Give one of "
                        + Stream.of(choices)
                                .map(SearchOptions::spelling)
                                .collect(Collectors.joining("', '", "'", "'.")));
    }

    private static int number(Map<?, ?> given, String name, @Nullable Long otherwise, int most) {
        Object value = given.get(name) == null ? otherwise : given.get(name);
        if (value instanceof Long number && number >= 1 && number <= most) {
            return number.intValue();
        }
        throw new CodedException(
                ErrorCode.INVALID_ARGUMENT,
                "The option " + name + " is " + (value == null ? "missing" : Literals.show(value)) + ". Give OPTIONS ("
                        + name + " => n), with an integer from 1 to " + most + ".");
    }

    private static String spelling(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
