package dev.pergola.storage.check;

import dev.pergola.storage.codec.HeaderCodec;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementCounts;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.span.SpanTable;
import dev.pergola.storage.span.StoredPages;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Checks every invariant of one graph, in memory that does not grow with its elements. A sound graph costs one pass over
 * its keys in order, and one to compare the stored pages; only entries that may be wrong are then looked up one by one.
 */
public final class GraphCheck {
    private static final int KEY_BYTES_SHOWN = 32;

    private final KeyView view;
    private final GraphHeader header;
    private final Schema schema;
    private final BooleanSupplier cancelled;
    private final DerivedKeys derived;
    private final SpanTable spans;
    private final EdgeSums edgeSums;
    private final Fingerprints fingerprints = new Fingerprints();
    private final DamageLog log = new DamageLog();

    private GraphCheck(KeyView view, GraphHeader header, BooleanSupplier cancelled) {
        this.view = view;
        this.header = header;
        this.schema = header.schema();
        this.cancelled = cancelled;
        this.derived = new DerivedKeys(view, schema);
        this.spans = SpanTable.load(view, header.geometry());
        this.edgeSums = new EdgeSums(spans, view, header);
    }

    /** Damage to the files beneath the keys, or to the header, is thrown as {@code corrupt_store}. */
    public static CheckReport run(KeyView view, BooleanSupplier cancelled) {
        GraphHeader header = HeaderCodec.read(view);
        return header == null
                ? new CheckReport(0, 0, Map.of(), List.of())
                : new GraphCheck(view, header, cancelled).run();
    }

    private CheckReport run() {
        long vertices = checkRecords(ElementKind.VERTEX);
        long edges = checkRecords(ElementKind.EDGE);
        for (byte family : DerivedKeys.FAMILIES) {
            VertexWalk owners = new VertexWalk();
            scan(family, entry -> noteDerived(entry, owners));
        }
        if (!fingerprints.allAgree()) {
            scan(Keys.VERTEX, this::findMissingKeys);
            scan(Keys.EDGE, this::findMissingKeys);
            DerivedKeys.FAMILIES.forEach(family -> scan(family, this::findStrayKey));
        }
        boolean keysAreSound = log.report(vertices, edges).isClean();
        spans.forEach(span -> {
            stopIfCancelled();
            if (span.isSealed()
                    && !derived.isInUnreadyIndex(span.firstKey())
                    && !(keysAreSound && edgeSums.vouchFor(span))
                    && !StoredPages.matchKeys(span, spans, view, header)) {
                log.add(
                        Damage.WRONG_PAGE,
                        "the stored pages from the key " + show(span.firstKey()) + " on are not exact");
            }
        });
        return log.report(vertices, edges);
    }

    private long checkRecords(ElementKind kind) {
        Census census = new Census(schema, kind);
        scan(Keys.recordFamily(kind), entry -> {
            ElementRecord element = derived.decode(entry);
            if (element == null) {
                log.add(Damage.UNREADABLE, "the record under the key " + show(entry.key()) + " cannot be read");
                return;
            }
            census.add(element);
            derived.of(element).forEach(fingerprints::expect);
            if (element instanceof EdgeRecord edge) {
                edgeSums.add(edge);
            } else {
                checkCovered(entry);
            }
        });
        checkHeader(kind, census);
        return census.counts().total();
    }

    private void checkHeader(ElementKind kind, Census census) {
        if (census.nextId() > header.nextId(kind)) {
            log.add(
                    Damage.ID_MARK_BEHIND,
                    name(kind, census.nextId() - 1) + " exists, but the next ID is " + header.nextId(kind));
        }
        ElementCounts stored = header.counts(kind);
        ElementCounts counted = census.counts();
        checkCount("every " + text(kind), stored.total(), counted.total());
        for (int label = 0; label < schema.labels(kind).size(); label++) {
            checkCount(schema.labels(kind).name(label), stored.withLabel(label), counted.withLabel(label));
        }
        if (!schema.labelProperties(kind).includes(census.labelProperties())) {
            log.add(Damage.WRONG_STATISTIC, "a label has a property that the schema does not list for it");
        }
        int[] kinds = census.kindsHeld();
        for (int property = 0; property < kinds.length; property++) {
            if ((kinds[property] & ~schema.kindsHeld(kind, property)) != 0) {
                String name = schema.properties().name(property);
                log.add(
                        Damage.WRONG_STATISTIC,
                        "the property " + name + " holds a kind of value that the schema does not list");
            }
        }
    }

    private void checkCount(String what, long stored, long counted) {
        if (stored != counted) {
            log.add(Damage.WRONG_STATISTIC, "the count of " + what + " is stored as " + stored + ", but is " + counted);
        }
    }

    /** Where adjacency agrees with the records, an edge has both its ends if each of its two keys has its vertex. */
    private void noteDerived(KeyValue entry, VertexWalk owners) {
        if (derived.isInUnreadyIndex(entry.key())) {
            return;
        }
        fingerprints.found(entry);
        byte family = entry.key()[0];
        if (family != Keys.LABEL) {
            checkCovered(entry);
        }
        if ((family == Keys.OUT || family == Keys.IN)
                && !owners.hasOwnerOf(entry.key())
                && derived.isJustified(entry)) {
            log.add(
                    Damage.MISSING_END_POINT,
                    "an edge leads from or to vertex " + Keys.numberOf(entry.key()) + ", which is not there");
        }
    }

    private void checkCovered(KeyValue entry) {
        if (StoredPages.isPaged(entry.key()) && spans.covering(entry.key()) == null) {
            log.add(Damage.WRONG_PAGE, "the key " + show(entry.key()) + " lies in no page span");
        }
    }

    private void findMissingKeys(KeyValue record) {
        ElementRecord element = derived.decode(record);
        if (element == null) {
            return;
        }
        String name = name(element.kind(), element.id());
        for (KeyValue expected : derived.of(element)) {
            KeyValue found = fingerprints.isSuspect(expected) ? view.find(expected.key()) : expected;
            if (DerivedKeys.same(expected, found)) {
                continue;
            }
            IndexDefinition index = derived.indexOf(expected.key());
            if (index != null && found != null && derived.isJustified(found)) {
                log.add(Damage.DUPLICATE_KEY, name + " has the key of another in the unique index " + index.name());
            } else if (index != null) {
                log.add(Damage.MISSING_INDEX_ENTRY, name + " is not in the index " + index.name());
            } else if (expected.key()[0] == Keys.LABEL) {
                log.add(Damage.MISSING_LABEL_ENTRY, name + " is not listed under one of its labels");
            } else {
                reportMissingAdjacency((EdgeRecord) element, expected.key()[0] == Keys.OUT);
            }
        }
    }

    private void reportMissingAdjacency(EdgeRecord edge, boolean outgoing) {
        long vertex = outgoing ? edge.source() : edge.target();
        if (view.find(Keys.record(ElementKind.VERTEX, vertex)) == null) {
            log.add(
                    Damage.MISSING_END_POINT,
                    "edge " + edge.id() + " ends at vertex " + vertex + ", which is not there");
        }
        log.add(
                Damage.MISSING_ADJACENCY,
                "edge " + edge.id() + " is not among the " + (outgoing ? "outgoing" : "incoming") + " edges of vertex "
                        + vertex);
    }

    private void findStrayKey(KeyValue entry) {
        if (fingerprints.isSuspect(entry) && !derived.isInUnreadyIndex(entry.key()) && !derived.isJustified(entry)) {
            Damage kind =
                    switch (entry.key()[0]) {
                        case Keys.IN, Keys.OUT -> Damage.STRAY_ADJACENCY;
                        case Keys.LABEL -> Damage.STRAY_LABEL_ENTRY;
                        default -> Damage.STRAY_INDEX_ENTRY;
                    };
            log.add(kind, "the key " + show(entry.key()) + " follows from no record");
        }
    }

    private void scan(byte family, Consumer<KeyValue> action) {
        for (KeyValue entry : view.family(family)) {
            stopIfCancelled();
            action.accept(entry);
        }
    }

    private void stopIfCancelled() {
        if (cancelled.getAsBoolean()) {
            throw new CodedException(ErrorCode.CANCELLED, "The check was cancelled.");
        }
    }

    private static String name(ElementKind kind, long id) {
        return text(kind) + " " + id;
    }

    private static String text(ElementKind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }

    private static String show(byte[] key) {
        int shown = Math.min(key.length, KEY_BYTES_SHOWN);
        return (char) key[0] + " " + HexFormat.of().formatHex(key, 1, shown) + (shown < key.length ? "…" : "");
    }

    /** Walks the vertices' keys beside ascending adjacency keys, which spell a vertex the same way. */
    private final class VertexWalk {
        private final Iterator<KeyValue> records = view.family(Keys.VERTEX).iterator();
        private byte[] current = {Keys.VERTEX};

        boolean hasOwnerOf(byte[] key) {
            while (current.length == 1 || (compareWith(key) < 0 && records.hasNext())) {
                if (!records.hasNext()) {
                    return false;
                }
                current = records.next().key();
            }
            return compareWith(key) == 0;
        }

        private int compareWith(byte[] key) {
            return Arrays.compareUnsigned(current, 1, current.length, key, 1, Math.min(key.length, current.length));
        }
    }
}
