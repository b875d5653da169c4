package dev.pergola.storage.codec;

import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementKind;
import java.util.Arrays;

/**
 * The keys of a graph's keyspace. Each starts with its family's byte, and numbers are {@link ByteWriter#putNumber}'s.
 * The forms that take a writer reset it and allocate nothing.
 */
public final class Keys {
    /** Stored pages. First in the order: among or after small keys, their large blocks slow every seek. */
    public static final byte PAGE = 0x01;

    /** One per page span: its first key, and whether its stored pages are exact. */
    public static final byte SPAN = 'D';

    public static final byte EDGE = 'E';
    public static final byte IN = 'I';
    public static final byte LABEL = 'L';
    public static final byte METADATA = 'M';
    public static final byte VERTEX = 'N';
    public static final byte OUT = 'O';
    public static final byte INDEX = 'P';
    public static final byte REQUEST = 'R';
    public static final byte STATISTIC = 'S';

    /** The logs of the full-text and vector indexes. */
    public static final byte SEARCH_LOG = 'T';

    public static final byte UNIQUE = 'U';

    private static final int IDENTITY_COUNTERS = 4;
    private static final int USUAL_LENGTH = 32;

    private Keys() {}

    /** A family's byte and one number: the key of a record, or the prefix of a vertex's edges or an index's entries. */
    public static ByteWriter numbered(ByteWriter out, byte family, long number) {
        return out.reset().putByte(family).putNumber(number);
    }

    public static byte[] numbered(byte family, long number) {
        return numbered(writer(), family, number).toBytes();
    }

    /** The number that follows the family's byte. */
    public static long numberOf(byte[] key) {
        return new ByteReader(key, 1).getNumber();
    }

    public static byte recordFamily(ElementKind kind) {
        return kind == ElementKind.VERTEX ? VERTEX : EDGE;
    }

    public static byte adjacencyFamily(Direction direction) {
        return direction == Direction.OUT ? OUT : IN;
    }

    public static byte[] record(ElementKind kind, long id) {
        return numbered(recordFamily(kind), id);
    }

    public static ByteWriter adjacency(
            ByteWriter out, Direction direction, long vertex, int label, long neighbour, long edge) {
        return numbered(out, adjacencyFamily(direction), vertex)
                .putNumber(label)
                .putNumber(neighbour)
                .putNumber(edge);
    }

    public static byte[] adjacency(Direction direction, EdgeRecord edge) {
        boolean out = direction == Direction.OUT;
        long vertex = out ? edge.source() : edge.target();
        long neighbour = out ? edge.target() : edge.source();
        return adjacency(writer(), direction, vertex, edge.label(), neighbour, edge.id())
                .toBytes();
    }

    public static ByteWriter label(ByteWriter out, ElementKind kind, int label, long id) {
        return out.reset()
                .putByte(LABEL)
                .putByte(kindByte(kind))
                .putNumber(label)
                .putNumber(id);
    }

    public static byte[] label(ElementKind kind, int label, long id) {
        return label(writer(), kind, label, id).toBytes();
    }

    /** The element that a label key lists. */
    public static long labelledElement(byte[] key) {
        ByteReader in = new ByteReader(key, 2);
        in.getNumber();
        return in.getNumber();
    }

    /** The key of the number of elements with a label. */
    public static byte[] labelCount(ElementKind kind, int label) {
        return writer().putByte(STATISTIC)
                .putByte(kindByte(kind))
                .putNumber(label)
                .toBytes();
    }

    /** The key of the number of values that an identity column has given out. */
    public static byte[] identityCounter(int counter) {
        return numbered(writer(), METADATA, IDENTITY_COUNTERS)
                .putNumber(counter)
                .toBytes();
    }

    /** The key that describes the page span which starts at a key. */
    public static byte[] span(byte[] firstKey) {
        return writer().putByte(SPAN).putBytes(firstKey).toBytes();
    }

    /** What the keys of a span's stored pages start with. */
    public static byte[] pagePrefix(byte[] firstKey) {
        return writer().putByte(PAGE).putEscaped(firstKey).endEscaped().toBytes();
    }

    /** What the keys of the stored pages of every span whose first key has this prefix start with. */
    public static byte[] pagesUnder(byte[] prefix) {
        return writer().putByte(PAGE).putEscaped(prefix).toBytes();
    }

    /** One of a span's stored pages. Page 0 is its head. */
    public static byte[] page(byte[] firstKey, long number) {
        return writer().putBytes(pagePrefix(firstKey)).putNumber(number).toBytes();
    }

    /** The least key above every key with this prefix. */
    public static byte[] afterPrefix(byte[] prefix) {
        int length = prefix.length;
        while (prefix[length - 1] == (byte) 0xFF) {
            length--;
        }
        byte[] after = Arrays.copyOf(prefix, length);
        after[length - 1]++;
        return after;
    }

    /** The least key above this one. */
    public static byte[] after(byte[] key) {
        return Arrays.copyOf(key, key.length + 1);
    }

    public static boolean startsWith(byte[] key, byte[] prefix) {
        return key.length >= prefix.length && Arrays.equals(key, 0, prefix.length, prefix, 0, prefix.length);
    }

    /** Up to eight bytes, padded with zeros, as a signed number that is never out of order with them. */
    public static long word(byte[] bytes, int from, int until) {
        if (until - from >= Long.BYTES) {
            return (long) ByteWriter.LONGS.get(bytes, from) ^ Long.MIN_VALUE;
        }
        long word = 0;
        for (int at = from; at < from + Long.BYTES; at++) {
            word = word << 8 | (at < until ? bytes[at] & 0xFF : 0);
        }
        return word ^ Long.MIN_VALUE;
    }

    public static ByteWriter writer() {
        return new ByteWriter(USUAL_LENGTH);
    }

    /** The kind that a byte of a label or statistic key stands for. */
    public static ElementKind kindOf(int kindByte) {
        return kindByte == kindByte(ElementKind.VERTEX) ? ElementKind.VERTEX : ElementKind.EDGE;
    }

    private static int kindByte(ElementKind kind) {
        return kind == ElementKind.VERTEX ? 1 : 2;
    }
}
