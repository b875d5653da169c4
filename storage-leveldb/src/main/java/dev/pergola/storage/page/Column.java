package dev.pergola.storage.page;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.value.FloatList;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import dev.pergola.storage.value.Values;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One property of the rows of a head page: packed bits if they share a primitive kind, else dictionary codes. */
public final class Column extends Page {
    /** Stands for a value that is too large for a page, and must be read from the element's record. */
    public static final Object LARGE = new Object();

    /** The most heap that a value in a page may hold, which bounds the page. */
    private static final long MAX_VALUE_WEIGHT = 640;

    private static final int USUAL_DISTINCT = 1024;

    private static final int NULL_CODE = 0;
    private static final int LARGE_CODE = 1;
    private static final List<Layout> STORED_LAYOUTS =
            List.of(Layout.NULLS, Layout.INTEGERS, Layout.FLOATS, Layout.BOOLEANS, Layout.OBJECTS);

    /** Stands for a column of any length that is not packed: every row is {@link #LARGE}. */
    public static final Column IN_RECORDS =
            new Column(ALWAYS, Layout.OBJECTS, PackedLongs.of(new long[] {LARGE_CODE}, 1), null, ColumnValues.NONE);

    private final Layout layout;
    private final PackedLongs codes;
    /** For a primitive layout with NULL rows, a bit for each row that is NULL. */
    private final long @Nullable [] nulls;

    private final ColumnValues dictionary;
    private final boolean hasLarge;

    private Column(long asOf, Layout layout, PackedLongs codes, long @Nullable [] nulls, ColumnValues dictionary) {
        super(asOf);
        this.layout = layout;
        this.codes = codes;
        this.nulls = nulls;
        this.dictionary = dictionary;
        boolean large = false;
        for (int row = 0; layout == Layout.OBJECTS && row < codes.size(); row++) {
            large |= codes.get(row) == LARGE_CODE;
        }
        this.hasLarge = large;
    }

    /** A column in which every row is NULL. */
    public static Column empty(long asOf) {
        return new Column(asOf, Layout.NULLS, PackedLongs.of(new long[0], 0), null, ColumnValues.NONE);
    }

    /** Whether a page holds the value itself, and not {@link #LARGE}. */
    public static boolean fits(Object value) {
        return Values.weigh(value) <= MAX_VALUE_WEIGHT && !holdsLongList(value);
    }

    /** Such a list weighs less once it has been read from disk, and whether a value fits must not depend on that. */
    private static boolean holdsLongList(@Nullable Object value) {
        if (value instanceof List<?> list) {
            return list.size() >= FloatList.LEAST_SIZE || list.stream().anyMatch(Column::holdsLongList);
        }
        return value instanceof Map<?, ?> map && map.values().stream().anyMatch(Column::holdsLongList);
    }

    static Column of(ValueVector values, long asOf) {
        return switch (values.layout()) {
            case NULLS -> empty(asOf);
            case OBJECTS -> ofObjects(values, asOf);
            default -> ofPrimitives(values, asOf);
        };
    }

    public static Column decode(byte[] stored) {
        ByteReader in = open(stored);
        Layout layout = STORED_LAYOUTS.get(in.getByte());
        PackedLongs codes = PackedLongs.read(in);
        long[] nulls = new long[in.getCount()];
        for (int word = 0; word < nulls.length; word++) {
            nulls[word] = in.getFixed(Long.BYTES);
        }
        return new Column(ALWAYS, layout, codes, nulls.length == 0 ? null : nulls, ColumnValues.read(in, codes.size()));
    }

    /** Whether some row may be {@link #LARGE}. */
    public boolean hasLarge() {
        return hasLarge;
    }

    /** The primitive layout if every row has a value in it, else null. */
    public @Nullable Layout denseLayout() {
        return nulls != null || layout == Layout.OBJECTS || layout == Layout.NULLS ? null : layout;
    }

    /** The bits of a row, given a {@link #denseLayout}. */
    public long bits(int row) {
        return codes.get(row);
    }

    /** Brings a row into the processor's cache. The result means nothing. */
    public long touch(int row) {
        return row < codes.size() ? codes.get(row) : 0;
    }

    /** The same for the row's value too. */
    public long touchValue(int row) {
        long code = touch(row);
        return layout == Layout.OBJECTS && code > LARGE_CODE ? dictionary.touch((int) code - LARGE_CODE - 1) : code;
    }

    /** The row's value, or {@link #LARGE}. */
    public @Nullable Object get(int row) {
        if (layout == Layout.OBJECTS) {
            return object(row);
        }
        return isNull(row) ? null : ValueVector.box(layout, codes.get(row));
    }

    /** Appends the row's value, or {@link #LARGE}. */
    public void appendTo(ValueVector into, int row) {
        if (layout == Layout.OBJECTS) {
            into.append(object(row));
        } else if (isNull(row)) {
            into.appendNull();
        } else {
            into.appendBits(layout, codes.get(row));
        }
    }

    public void appendTo(ValueVector into, int from, int count) {
        if (count > 0 && denseLayout() != null && into.accepts(layout)) {
            int at = into.size();
            codes.copyTo(from, count, into.extend(layout, count), at);
        } else {
            for (int row = from; row < from + count; row++) {
                appendTo(into, row);
            }
        }
    }

    @Override
    long weight() {
        return 160 + codes.weight() + (nulls == null ? 0 : 8L * nulls.length) + dictionary.weight();
    }

    /** The heap of its distinct values, once they are taken out of it. */
    long objectWeight() {
        return dictionary.decodedWeight();
    }

    @Override
    void write(ByteWriter out) {
        codes.write(out.putByte(STORED_LAYOUTS.indexOf(layout)));
        long[] words = nulls == null ? new long[0] : nulls;
        out.putNumber(words.length);
        for (long word : words) {
            out.putFixed(word, Long.BYTES);
        }
        dictionary.write(out);
    }

    private @Nullable Object object(int row) {
        int code = (int) codes.get(row);
        return code > LARGE_CODE ? dictionary.get(code - LARGE_CODE - 1) : code == LARGE_CODE ? LARGE : null;
    }

    private boolean isNull(int row) {
        return layout == Layout.NULLS || (nulls != null && (nulls[row >>> 6] & 1L << row) != 0);
    }

    private static Column ofPrimitives(ValueVector values, long asOf) {
        int size = values.size();
        long[] bits = values.bits();
        long[] nulls = null;
        if (values.mayHaveNulls()) {
            int present = 0;
            while (values.isNull(present)) {
                present++;
            }
            bits = Arrays.copyOf(bits, size);
            nulls = new long[(size + 63) >>> 6];
            for (int row = 0; row < size; row++) {
                if (values.isNull(row)) {
                    nulls[row >>> 6] |= 1L << row;
                    // Any value that is there, so that NULL rows do not widen the packing.
                    bits[row] = bits[present];
                }
            }
        }
        return new Column(asOf, values.layout(), PackedLongs.of(bits, size), nulls, ColumnValues.NONE);
    }

    private static Column ofObjects(ValueVector values, long asOf) {
        long[] codes = new long[values.size()];
        List<Object> distinct = new ArrayList<>();
        Object2IntOpenHashMap<Object> known = new Object2IntOpenHashMap<>(Math.min(codes.length, USUAL_DISTINCT));
        for (int row = 0; row < codes.length; row++) {
            Object value = values.get(row);
            if (value == null) {
                codes[row] = NULL_CODE;
            } else if (value == LARGE) {
                codes[row] = LARGE_CODE;
            } else {
                // Maps that are equal may differ in the order of their keys, so they are not shared.
                boolean shared = !(value instanceof List<?> || value instanceof Map<?, ?>);
                int fresh = LARGE_CODE + 1 + distinct.size();
                codes[row] = shared ? known.computeIfAbsent(value, unused -> fresh) : fresh;
                if (codes[row] == fresh) {
                    distinct.add(value);
                }
            }
        }
        return new Column(
                asOf,
                Layout.OBJECTS,
                PackedLongs.of(codes, codes.length),
                null,
                ColumnValues.of(distinct, codes.length));
    }
}
