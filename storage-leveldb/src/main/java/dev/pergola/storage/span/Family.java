package dev.pergola.storage.span;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.PageGeometry;

/** The kinds of key that are paged. A family's spans come in groups: one per range of vertices, or one per index. */
public enum Family {
    VERTICES,
    OUT,
    IN,
    INDEXES;

    public static Family of(Direction direction) {
        return direction == Direction.OUT ? OUT : IN;
    }

    static Family of(byte[] key) {
        return switch (key[0]) {
            case Keys.VERTEX -> VERTICES;
            case Keys.OUT -> OUT;
            case Keys.IN -> IN;
            case Keys.INDEX, Keys.UNIQUE -> INDEXES;
            default -> throw ByteReader.damaged("a page span starts at a key that is not paged");
        };
    }

    long groupOf(byte[] key, PageGeometry geometry) {
        return this == INDEXES ? Keys.numberOf(key) : geometry.rangeOf(Keys.numberOf(key));
    }

    /** The least key of the group that is {@code ahead} groups after this key's. */
    static byte[] groupStart(byte[] key, int ahead, PageGeometry geometry) {
        Family family = of(key);
        long group = family.groupOf(key, geometry) + ahead;
        return Keys.numbered(key[0], family == INDEXES ? group : geometry.firstOf(group));
    }
}
