package dev.pergola.query.search;

import dev.pergola.storage.model.SearchOptions.Similarity;
import java.io.IOException;
import org.apache.lucene.codecs.hnsw.DefaultFlatVectorScorer;
import org.apache.lucene.index.VectorSimilarityFunction;
import org.apache.lucene.util.VectorUtil;
import org.apache.lucene.util.hnsw.RandomAccessVectorValues;
import org.apache.lucene.util.hnsw.RandomVectorScorer;
import org.apache.lucene.util.hnsw.RandomVectorScorerSupplier;

/**
 * How alike two vectors are, for building a graph and for searching it: their dot product, or their squared distance
 * negated. Lucene's own scores add 1 to those, after which a float no longer tells small ones apart.
 */
final class Closeness extends DefaultFlatVectorScorer {
    private final Similarity similarity;

    Closeness(Similarity similarity) {
        this.similarity = similarity;
    }

    /** Vectors for the cosine have length 1, which makes it their dot product. */
    static float of(Similarity similarity, float[] left, float[] right) {
        return similarity == Similarity.EUCLIDEAN
                ? -VectorUtil.squareDistance(left, right)
                : VectorUtil.dotProduct(left, right);
    }

    /** The score that users see. */
    static double shown(Similarity similarity, double closeness) {
        return switch (similarity) {
            case COSINE -> Math.max(-1, Math.min(1, closeness));
            case DOT_PRODUCT -> closeness;
            case EUCLIDEAN -> 1 / (1 - closeness);
        };
    }

    @Override
    public RandomVectorScorerSupplier getRandomVectorScorerSupplier(
            VectorSimilarityFunction unused, RandomAccessVectorValues values) throws IOException {
        return new Scorers((RandomAccessVectorValues.Floats) values);
    }

    private final class Scorers implements RandomVectorScorerSupplier {
        // Each reads into one buffer of its own.
        private final RandomAccessVectorValues.Floats left;
        private final RandomAccessVectorValues.Floats right;

        Scorers(RandomAccessVectorValues.Floats values) throws IOException {
            this.left = values.copy();
            this.right = values.copy();
        }

        @Override
        public RandomVectorScorer scorer(int node) {
            return new RandomVectorScorer.AbstractRandomVectorScorer(right) {
                @Override
                public float score(int other) throws IOException {
                    return of(similarity, left.vectorValue(node), right.vectorValue(other));
                }
            };
        }

        @Override
        public Scorers copy() throws IOException {
            return new Scorers(left);
        }
    }
}
