package dev.pergola.query.algorithm.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.query.algorithm.vector.Access;
import dev.pergola.query.algorithm.vector.Ints;
import dev.pergola.query.algorithm.vector.Longs;
import dev.pergola.query.algorithm.vector.Shelf;
import dev.pergola.query.algorithm.vector.Space;
import dev.pergola.query.algorithm.vector.Vector;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.Literals;
import dev.pergola.storage.value.Values;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** The chosen vertices' values of an {@code id_property}, which are all integers or all text, and their order. */
final class Names {
    /** Each vertex's integer, or where its text starts among the words. */
    private final Longs keys;

    /** Each text as its length and then its UTF-8, in big-endian words, which compare as its code points do. */
    private final Longs words;

    private final Ints byRank;

    Names(Shelf shelf) {
        this.keys = shelf.longs("name-keys", Access.RANDOM);
        this.words = shelf.longs("name-words", Access.RANDOM);
        this.byRank = shelf.ints("name-order", Access.SEQUENTIAL);
    }

    void collect(GraphReader graph, Vertices vertices, String property, Space space) {
        int id = graph.schema().properties().find(property, false);
        keys.grow(vertices.count());
        for (int vertex = 0; vertex < vertices.count(); vertex++) {
            space.check();
            Object value = graph.vertexProperty(vertices.id(vertex), id);
            if (value instanceof Long whole && !areText()) {
                keys.set(vertex, whole);
            } else if (value instanceof String text && (vertex == 0 || areText())) {
                keys.set(vertex, appendText(text));
            } else {
                throw new CodedException(
                        ErrorCode.TYPE_ERROR,
                        "The id_property " + property + " is " + Literals.show(value) + " on the vertex "
                                + vertices.id(vertex) + ". It must be an integer on every vertex, or text on every"
                                + " vertex. Narrow the vertices with vertex_labels, or name another property.");
            }
        }
        sort(space);
        for (int rank = 1; rank < vertices.count(); rank++) {
            if (compare(byRank.get(rank - 1L), byRank.get(rank)) == 0) {
                throw new CodedException(
                        ErrorCode.INVALID_ARGUMENT,
                        "The id_property " + property + " is " + Literals.show(valueAt(rank)) + " on two vertices, so"
                                + " it cannot name them. Narrow the vertices with vertex_labels, or name another.");
            }
        }
    }

    boolean areText() {
        return words.size() > 0;
    }

    int vertexAt(int rank) {
        return byRank.get(rank);
    }

    Object valueAt(int rank) {
        return valueOf(byRank.get(rank));
    }

    Object valueOf(int vertex) {
        long key = keys.get(vertex);
        if (!areText()) {
            return key;
        }
        int length = (int) words.get(key);
        ByteBuffer bytes = ByteBuffer.allocate(wordsFor(length) * Long.BYTES);
        for (long word = key + 1; bytes.hasRemaining(); word++) {
            bytes.putLong(words.get(word));
        }
        return new String(bytes.array(), 0, length, UTF_8);
    }

    /** The vertex with this value, or {@link Vertices#NOT_CHOSEN}. */
    int find(Object value) {
        int low = 0;
        int high = (int) byRank.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            int order = Values.compare(valueAt(middle), value);
            if (order == 0) {
                return vertexAt(middle);
            } else if (order < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return Vertices.NOT_CHOSEN;
    }

    List<Vector> vectors() {
        return List.of(keys, words, byRank);
    }

    private long appendText(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        long start = words.size();
        words.append(utf8.length);
        ByteBuffer padded = ByteBuffer.wrap(Arrays.copyOf(utf8, wordsFor(utf8.length) * Long.BYTES));
        while (padded.hasRemaining()) {
            words.append(padded.getLong());
        }
        return start;
    }

    /** A bottom-up merge sort, which needs no memory beyond its vectors. */
    private void sort(Space space) {
        long count = keys.size();
        byRank.grow(count);
        boolean sorted = true;
        for (int vertex = 0; vertex < count; vertex++) {
            byRank.set(vertex, vertex);
            sorted = sorted && (vertex == 0 || compare(vertex - 1, vertex) <= 0);
        }
        try (Ints runs = space.ints(0, Access.RANDOM)) {
            for (long width = 1; !sorted && width < count; width *= 2) {
                runs.copyFrom(byRank);
                for (long start = 0; start + width < count; start += 2 * width) {
                    merge(runs, start, start + width, Math.min(count, start + 2 * width), space);
                }
            }
        }
    }

    private void merge(Ints runs, long start, long middle, long end, Space space) {
        long left = start;
        long right = middle;
        for (long at = start; at < end; at++) {
            if (at % Lanes.CHUNK == 0) {
                space.check();
            }
            boolean takesLeft = right == end || (left < middle && compare(runs.get(left), runs.get(right)) <= 0);
            byRank.set(at, runs.get(takesLeft ? left++ : right++));
        }
    }

    private int compare(int firstVertex, int secondVertex) {
        long first = keys.get(firstVertex);
        long second = keys.get(secondVertex);
        if (!areText()) {
            return Long.compare(first, second);
        }
        int firstLength = (int) words.get(first);
        int secondLength = (int) words.get(second);
        for (int word = 1; word <= wordsFor(Math.min(firstLength, secondLength)); word++) {
            int order = Long.compareUnsigned(words.get(first + word), words.get(second + word));
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(firstLength, secondLength);
    }

    private static int wordsFor(int bytes) {
        return (bytes + Long.BYTES - 1) / Long.BYTES;
    }
}
