package dev.pergola.storage.span;

import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.page.Column;
import dev.pergola.storage.page.EdgePacker;
import dev.pergola.storage.page.EdgePage;
import dev.pergola.storage.page.IndexPacker;
import dev.pergola.storage.page.IndexPage;
import dev.pergola.storage.page.PackedSpan;
import dev.pergola.storage.page.Page;
import dev.pergola.storage.page.VertexPacker;
import dev.pergola.storage.page.VertexPage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Merges a span's pages and its delta into new pages, cut evenly into several spans if they have outgrown one. */
final class SpanFolder {
    private final Span span;
    private final PageSource pages;
    private final PageGeometry geometry;
    private final List<PackedSpan> folded = new ArrayList<>();

    /** The next row to copy. */
    private int row;

    private SpanFolder(Span span, PageSource pages, PageGeometry geometry) {
        this.span = span;
        this.pages = pages;
        this.geometry = geometry;
    }

    /** At least one span, the first of which starts where the old one did. */
    static List<PackedSpan> fold(Span[] group, int position, PageSource pages, PageGeometry geometry) {
        SpanFolder folder = new SpanFolder(group[position], pages, geometry);
        Page head = pages.head(group, position);
        if (head instanceof VertexPage vertices) {
            folder.foldVertices(vertices);
        } else if (head instanceof EdgePage edges) {
            folder.foldEdges(edges);
        } else {
            IndexPage page = (IndexPage) head;
            folder.foldIndex(page, List.of(), folder.evenShare(page.rows(), geometry.indexEntries()));
        }
        return folder.folded;
    }

    /** The same for a span of an index that also gains ascending entries. All pages but the last are full. */
    static List<PackedSpan> fold(
            Span[] group, int position, List<IndexEntry> added, PageSource pages, PageGeometry geometry) {
        SpanFolder folder = new SpanFolder(group[position], pages, geometry);
        folder.foldIndex((IndexPage) pages.head(group, position), added, geometry.indexEntries());
        return folder.folded;
    }

    private void foldVertices(VertexPage page) {
        Column[] columns = pages.columns(span, page);
        VertexPacker packer = new VertexPacker(geometry, Page.ALWAYS, folded::add);
        packer.start(geometry.rangeOf(Keys.numberOf(span.firstKey())));
        for (Change change : span.delta().changes()) {
            int changed = geometry.slotOf(change.element().id());
            packer.copy(page, columns, row, changed);
            if (!change.removed()) {
                packer.add((VertexRecord) change.element());
            }
            row = changed + 1;
        }
        packer.copy(page, columns, row, page.rows());
        packer.finish();
    }

    private void foldEdges(EdgePage page) {
        Column[] columns = pages.columns(span, page);
        // Cutting at the weight that is allowed would leave a full page, which the next edge would cut again.
        if (packEdges(page, columns, true)) {
            folded.clear();
            packEdges(page, columns, false);
        }
    }

    /** Returns whether a page was cut for its weight. */
    private boolean packEdges(EdgePage page, Column[] columns, boolean mayGrow) {
        row = 0;
        boolean out = Family.of(span.firstKey()) == Family.OUT;
        int maxRows = evenShare(page.rows(), geometry.edges());
        EdgePacker packer =
                new EdgePacker(geometry, out ? Direction.OUT : Direction.IN, maxRows, Page.ALWAYS, folded::add);
        if (mayGrow) {
            packer.allowGrowth();
        }
        packer.expect(Math.min(maxRows, page.rows() + span.delta().size()));
        packer.start(span.firstKey());
        for (Change change : span.delta().changes()) {
            EdgeRecord edge = (EdgeRecord) change.element();
            long vertex = out ? edge.source() : edge.target();
            long neighbour = out ? edge.target() : edge.source();
            int end = page.firstRow(geometry.slotOf(vertex) + 1);
            int changed =
                    page.firstAtLeast(edge.label(), neighbour, edge.id(), page.firstRow(geometry.slotOf(vertex)), end);
            copyEdges(page, columns, changed, packer);
            if (changed < end && page.edges().get(changed) == edge.id()) {
                row++;
            }
            if (!change.removed() && out) {
                packer.add(vertex, edge.label(), neighbour, edge.id(), edge.version(), edge.properties());
            } else if (!change.removed()) {
                packer.add(vertex, edge.label(), neighbour, edge.id());
            }
        }
        copyEdges(page, columns, page.rows(), packer);
        packer.finish();
        return packer.hasCutByWeight();
    }

    private void copyEdges(EdgePage page, Column[] columns, int until, EdgePacker packer) {
        packer.copy(page, columns, row, until);
        row = Math.max(row, until);
    }

    private void foldIndex(IndexPage page, List<IndexEntry> added, int maxRows) {
        List<IndexEntry> changes = new ArrayList<>(span.delta().size() + added.size());
        span.delta().changes().forEach(change -> changes.add(new IndexEntry(change.key(), change.owner())));
        changes.addAll(added);
        if (!added.isEmpty() && changes.size() > added.size()) {
            changes.sort(Comparator.comparing(IndexEntry::key, Arrays::compareUnsigned));
        }
        IndexPacker packer = new IndexPacker(span.firstKey(), maxRows, Page.ALWAYS, folded::add);
        for (IndexEntry change : changes) {
            if (row < page.rows()) {
                copyEntries(page, page.firstAtLeast(change.key()), packer);
                row += row < page.rows() && page.compare(row, change.key()) == 0 ? 1 : 0;
            }
            if (change.element() != SpanEditor.NOBODY) {
                packer.add(change.key(), change.key().length, change.element());
            }
        }
        copyEntries(page, page.rows(), packer);
        packer.finish();
    }

    private void copyEntries(IndexPage page, int until, IndexPacker packer) {
        for (; row < until; row++) {
            byte[] key = page.key(row);
            packer.add(key, key.length, page.element(row));
        }
    }

    /** The rows per page that leave no page nearly empty, counting every change as a new row. */
    private int evenShare(int rows, int maxRows) {
        long most = (long) rows + span.delta().size();
        long pieces = (most + maxRows - 1) / maxRows;
        return pieces <= 1 ? maxRows : (int) ((most + pieces - 1) / pieces);
    }
}
