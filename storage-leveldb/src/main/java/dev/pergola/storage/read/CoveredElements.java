package dev.pergola.storage.read;

import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementCounts;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.page.Column;
import dev.pergola.storage.page.EdgePage;
import dev.pergola.storage.page.ElementPage;
import dev.pergola.storage.page.VertexPage;
import dev.pergola.storage.span.Change;
import dev.pergola.storage.span.Family;
import dev.pergola.storage.span.PageSource;
import dev.pergola.storage.span.Span;
import dev.pergola.storage.span.SpanTable;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Lists the elements of a snapshot that have an index's label, in no order. Of each, only the ID, that label and the
 * index's properties are to be relied on, so that no other column is read.
 */
public final class CoveredElements {
    /** A record costs about as much to seek as so many rows of pages to pass over. */
    private static final int ROWS_FOR_A_RECORD = 256;

    private final PageSource pages;
    private final IndexDefinition index;
    private final Consumer<ElementRecord> visitor;
    private final int[] properties;
    private final @Nullable Object[] values;

    /** Those of the current span, once a row has needed them. */
    private @Nullable Column @Nullable [] columns;

    private CoveredElements(PageSource pages, IndexDefinition index, Consumer<ElementRecord> visitor) {
        this.pages = pages;
        this.index = index;
        this.visitor = visitor;
        this.properties = index.properties().toIntArray();
        this.values = new Object[properties.length];
    }

    /** The checkpoint is run before each page or record is read, and stops the listing by throwing. */
    public static void list(
            GraphVersion version,
            PageSource pages,
            IndexDefinition index,
            Runnable checkpoint,
            Consumer<ElementRecord> visitor) {
        CoveredElements elements = new CoveredElements(pages, index, visitor);
        ElementCounts counts = version.header().counts(index.kind());
        if (counts.withLabel(index.label()) < counts.total() / ROWS_FOR_A_RECORD) {
            elements.listRecords(checkpoint);
        } else {
            elements.listPages(version.spans(), checkpoint);
        }
    }

    private void listRecords(Runnable checkpoint) {
        ElementKind kind = index.kind();
        for (KeyValue member :
                pages.view().scan(Keys.label(kind, index.label(), 0), Keys.label(kind, index.label() + 1, 0))) {
            checkpoint.run();
            ElementRecord element = pages.record(kind, Keys.labelledElement(member.key()));
            if (element != null) {
                visitor.accept(element);
            }
        }
    }

    private void listPages(SpanTable spans, Runnable checkpoint) {
        Family family = index.kind() == ElementKind.VERTEX ? Family.VERTICES : Family.OUT;
        for (long range = spans.nextGroup(family, 0); range >= 0; range = spans.nextGroup(family, range + 1)) {
            Span[] group = Objects.requireNonNull(spans.group(family, range));
            for (int position = 0; position < group.length; position++) {
                checkpoint.run();
                listSpan(
                        group[position],
                        (ElementPage) pages.head(group, position),
                        spans.geometry().firstOf(range));
            }
        }
    }

    private void listSpan(Span span, ElementPage head, long firstVertex) {
        LongSet changed = new LongOpenHashSet(span.delta().size());
        for (Change change : span.delta().changes()) {
            changed.add(change.element().id());
            if (!change.removed() && index.isFor(change.element())) {
                visitor.accept(change.element());
            }
        }
        columns = null;
        for (int row = 0; row < head.rows(); row++) {
            if (head instanceof VertexPage vertices) {
                long id = firstVertex + row;
                if (VertexScan.matches(vertices.labels(row), index.label()) && !changed.contains(id)) {
                    visitor.accept(new VertexRecord(
                            id, 0, Objects.requireNonNull(vertices.labels(row)), propertiesOf(span, head, row, id)));
                }
            } else if (head instanceof EdgePage edges && edges.labels().get(row) == index.label()) {
                long id = edges.edges().get(row);
                if (!changed.contains(id)) {
                    visitor.accept(new EdgeRecord(id, 0, index.label(), 0, 0, propertiesOf(span, head, row, id)));
                }
            }
        }
    }

    private PropertyMap propertiesOf(Span span, ElementPage head, int row, long id) {
        if (columns == null) {
            columns = new Column[properties.length];
            Arrays.setAll(columns, i -> Rows.column(pages, span, head, properties[i]));
        }
        for (int i = 0; i < properties.length; i++) {
            values[i] = Rows.value(pages, columns[i], row, index.kind(), id, properties[i]);
        }
        return PropertyMap.of(properties, values);
    }
}
