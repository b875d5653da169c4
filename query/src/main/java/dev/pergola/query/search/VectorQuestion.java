package dev.pergola.query.search;

import dev.pergola.storage.model.SearchOptions;

/**
 * What a search of vectors looks for.
 *
 * @param vector as the index would hold it
 * @param candidates how many of the nearest so far a walk keeps; at least {@code wanted}
 * @param exact whether every vector is compared
 */
@SuppressWarnings("ArrayRecordComponent")
public record VectorQuestion(SearchOptions.Vectors options, float[] vector, int wanted, int candidates, boolean exact) {
    float scoreOf(float[] other) {
        return Closeness.of(options.similarity(), vector, other);
    }
}
