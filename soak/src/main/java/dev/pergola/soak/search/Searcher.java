package dev.pergola.soak.search;

import java.util.List;

/** An engine in the benchmark of search. It is made with the folder of its store, which it opens. */
public interface Searcher extends AutoCloseable {
    /** Stands for the number of candidates that the engine takes unless it is told. */
    int USUAL_CANDIDATES = 0;

    /** Stores the documents and their citations, with a range index on the tenant. */
    void load(Embeddings data);

    /** Returns once the vector index can be searched. */
    void createIndex();

    /** The IDs of the nearest ten, of one tenant or of {@link Embeddings#ANY_TENANT}. */
    List<Long> nearest(float[] vector, long tenant, int candidates);

    /** How many documents lie two citations from the nearest ten. */
    long countTwoHops(float[] vector, int candidates);

    @Override
    void close();
}
