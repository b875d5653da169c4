package dev.pergola.storage.read;

import dev.pergola.storage.access.IdCursor;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.span.Change;
import dev.pergola.storage.span.Delta;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The edges with a label: those that the snapshot's {@code L} keys list, and then a transaction's own. */
final class EdgeScan implements IdCursor {
    private final Iterator<KeyValue> stored;
    private final Delta unstored;
    private final int label;
    private @Nullable Change change;

    EdgeScan(KeyView view, Delta unstored, int label) {
        this.stored = view.scan(Keys.label(ElementKind.EDGE, label, 0), Keys.label(ElementKind.EDGE, label + 1, 0))
                .iterator();
        this.unstored = unstored;
        this.label = label;
        this.change = unstored.atOrAfter(new byte[] {Keys.EDGE});
    }

    @Override
    public boolean appendNext(ValueVector into, int limit) {
        for (int read = 0; read < limit; read++) {
            Change own = change;
            if (stored.hasNext()) {
                long id = Keys.labelledElement(stored.next().key());
                if (unstored.find(Keys.record(ElementKind.EDGE, id)) == null) {
                    into.appendBits(Layout.INTEGERS, id);
                }
            } else if (own == null) {
                return false;
            } else {
                if (!own.removed() && own.element().hasLabel(label)) {
                    into.appendBits(Layout.INTEGERS, own.element().id());
                }
                change = unstored.after(own);
            }
        }
        return true;
    }
}
