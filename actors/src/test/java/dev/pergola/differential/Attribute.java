package dev.pergola.differential;

import dev.pergola.storage.value.Blob;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The properties of random elements, each with the few values that it takes, so that conditions often hold. Numbers
 * that are summed are multiples of a quarter, which makes a sum the same in any order.
 */
enum Attribute {
    N(0L, 1L, 2L, 3L, -4L),
    F(0.5, -1.25, 2.0, 3.75, 0.0),
    /** Integers and floats that are equal to each other. */
    NUM(1L, 1.0, 2L, 2.0, 2.5, 0L),
    /** Numbers that rounding to a float would confuse, and the floats that are not ordinary. */
    BIG(
            9007199254740992L,
            9007199254740993L,
            9007199254740992.0,
            Long.MAX_VALUE,
            Long.MIN_VALUE,
            0x1p63,
            0L,
            -0.0,
            Double.NEGATIVE_INFINITY,
            Double.NaN),
    S("", "a", "ab", "A", "it's", "é", "ｚ", "😀", "a\u0000b", "long ".repeat(300) + "1", "long ".repeat(300) + "2"),
    B(true, false),
    T(Instant.EPOCH, Instant.parse("1969-12-31T23:59:59.999999999Z"), Instant.parse("2024-05-17T09:30:00.5Z")),
    BYTES(new Blob(new byte[0]), new Blob(new byte[] {0}), new Blob(new byte[] {-1, 0}), new Blob(new byte[] {1})),
    JSON(List.of(), List.of(1L, "a"), List.of(List.of(2.5)), Map.of(), Map.of("k", 1L), Map.of("k", List.of(true))),
    MIX(1L, 1.0, 3L, "1", "a", true, false, List.of(1L));

    static final List<Attribute> ALL = List.of(values());
    static final List<Attribute> SUMMABLE = List.of(N, N, F, NUM);

    @SuppressWarnings("ImmutableEnumChecker") // An unmodifiable list of immutable values.
    final List<Object> pool;

    Attribute(Object... pool) {
        this.pool = List.of(pool);
    }

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean ordered() {
        return this != JSON && this != BYTES;
    }

    /** Whether two of its values are equal and yet look different, so that a group may show either. */
    boolean hasTwins() {
        return this == NUM || this == BIG || this == MIX;
    }
}
