package dev.pergola.query.search;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.io.IOException;
import org.apache.lucene.codecs.hnsw.HnswGraphProvider;
import org.apache.lucene.codecs.perfield.PerFieldKnnVectorsFormat;
import org.apache.lucene.index.CodecReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.hnsw.HnswGraph;

/** A segment's HNSW graph for one walk. It {@linkplain StoredVectors#fetch fetches} a node's new neighbours together. */
final class FetchingGraph extends HnswGraph {
    private static final int USUAL_VISITS = 1024;

    private final HnswGraph stored;
    private final StoredVectors vectors;

    /** The nodes that have been given out on the lowest level, where a walk scores each once. */
    private final IntOpenHashSet given = new IntOpenHashSet(USUAL_VISITS, 0.5f);

    private int[] neighbours = {};
    private int count;
    private int next;

    FetchingGraph(LeafReader reader, StoredVectors vectors) throws IOException {
        PerFieldKnnVectorsFormat.FieldsReader fields =
                (PerFieldKnnVectorsFormat.FieldsReader) ((CodecReader) reader).getVectorReader();
        this.stored = ((HnswGraphProvider) fields.getFieldReader(Documents.VECTOR)).getGraph(Documents.VECTOR);
        this.vectors = vectors;
    }

    @Override
    public void seek(int level, int node) throws IOException {
        stored.seek(level, node);
        count = 0;
        next = 0;
        for (int neighbour = stored.nextNeighbor();
                neighbour != DocIdSetIterator.NO_MORE_DOCS;
                neighbour = stored.nextNeighbor()) {
            if (level > 0 || given.add(neighbour)) {
                neighbours = ArrayUtil.grow(neighbours, count + 1);
                neighbours[count++] = neighbour;
            }
        }
        vectors.fetch(neighbours, 0, count);
    }

    @Override
    public int nextNeighbor() {
        return next < count ? neighbours[next++] : DocIdSetIterator.NO_MORE_DOCS;
    }

    @Override
    public int size() {
        return stored.size();
    }

    @Override
    public int numLevels() throws IOException {
        return stored.numLevels();
    }

    @Override
    public int entryNode() throws IOException {
        return stored.entryNode();
    }

    @Override
    public NodesIterator getNodesOnLevel(int level) throws IOException {
        return stored.getNodesOnLevel(level);
    }
}
