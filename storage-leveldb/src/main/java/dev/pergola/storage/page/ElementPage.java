package dev.pergola.storage.page;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.codec.RecordCodec;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A head page whose rows are elements. It is the home of their columns, which load when first asked for. */
public abstract sealed class ElementPage extends Page implements PageHome permits VertexPage, EdgePage {
    /** The property ID under which elements' versions are a column. It sorts last. */
    public static final int VERSION = Integer.MAX_VALUE;

    private final int[] properties;
    private final @Nullable Column[] columns;

    /** The ascending properties include all that the rows have. */
    ElementPage(long asOf, int[] properties) {
        super(asOf);
        this.properties = properties;
        this.columns = new Column[properties.length];
    }

    public abstract int rows();

    /** Whether no row holds an element. */
    public abstract boolean isEmpty();

    public final int columnCount() {
        return properties.length;
    }

    public final int propertyAt(int place) {
        return properties[place];
    }

    /** The place of a property's column, or a negative number if no row has it. */
    public final int placeOf(int property) {
        return Arrays.binarySearch(properties, property);
    }

    @Override
    public final @Nullable Column pageAt(int place) {
        return columns[place];
    }

    @Override
    public final void setPageAt(int place, @Nullable Page page) {
        columns[place] = (Column) page;
    }

    final void writeProperties(ByteWriter out) {
        RecordCodec.writeIds(out, IntList.of(properties));
    }

    static int[] readProperties(ByteReader in) {
        return RecordCodec.readIds(in).toIntArray();
    }

    @Override
    long weight() {
        return 128 + 8L * properties.length;
    }
}
