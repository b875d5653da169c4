package dev.pergola.storage.check;

import dev.pergola.storage.model.ElementCounts;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.LabelProperties;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.value.ValueKind;

/** What a header should say about the elements of one kind, counted from their records. */
public final class Census {
    private final long[] byLabel;
    private final int[] kindsHeld;
    private LabelProperties labelProperties = LabelProperties.NONE;
    private long total;
    private long nextId = 1;

    public Census(Schema schema, ElementKind kind) {
        byLabel = new long[schema.labels(kind).size()];
        kindsHeld = new int[schema.properties().size()];
    }

    public void add(ElementRecord element) {
        total++;
        nextId = Math.max(nextId, element.id() + 1);
        for (int i = 0; i < element.labels().size(); i++) {
            byLabel[element.labels().getInt(i)]++;
        }
        PropertyMap properties = element.properties();
        labelProperties = labelProperties.with(element.labels(), properties);
        for (int i = 0; i < properties.size(); i++) {
            kindsHeld[properties.idAt(i)] |= ValueKind.of(properties.valueAt(i)).bit();
        }
    }

    public ElementCounts counts() {
        return new ElementCounts(total, byLabel);
    }

    public LabelProperties labelProperties() {
        return labelProperties;
    }

    /** The least that the next ID may be. */
    public long nextId() {
        return nextId;
    }

    /** The kinds that each property holds now. It may have held more. */
    public int[] kindsHeld() {
        return kindsHeld.clone();
    }
}
