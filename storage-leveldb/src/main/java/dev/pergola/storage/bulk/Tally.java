package dev.pergola.storage.bulk;

import dev.pergola.storage.model.ElementCounts;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.LabelProperties;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.value.ValueKind;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Counts the elements of one kind by label, and notes the kinds of value that their properties hold. */
final class Tally {
    private long total;
    private long[] byLabel = new long[0];
    private int[] kindsHeld = new int[0];
    private LabelProperties labelProperties = LabelProperties.NONE;

    void addElement() {
        total++;
    }

    void addProperties(IntList labels, PropertyMap properties) {
        labelProperties = labelProperties.with(labels, properties);
        addKinds(properties);
    }

    void addProperties(int label, PropertyMap properties) {
        labelProperties = labelProperties.with(label, properties);
        addKinds(properties);
    }

    private void addKinds(PropertyMap properties) {
        for (int i = 0; i < properties.size(); i++) {
            int property = properties.idAt(i);
            kindsHeld = IntArrays.grow(kindsHeld, property + 1);
            kindsHeld[property] |= ValueKind.of(properties.valueAt(i)).bit();
        }
    }

    void addLabel(int label) {
        byLabel = LongArrays.grow(byLabel, label + 1);
        byLabel[label]++;
    }

    long total() {
        return total;
    }

    ElementCounts counts(int labels) {
        return new ElementCounts(total, Arrays.copyOf(byLabel, labels));
    }

    /** The schema with what the properties have shown. */
    Schema notedIn(Schema schema, ElementKind kind) {
        return schema.withKindsHeld(
                        kind, Arrays.copyOf(kindsHeld, schema.properties().size()))
                .withLabelProperties(kind, labelProperties);
    }

    /** The labels that have elements, with their counts. */
    Map<String, Long> byName(NameTable labels) {
        Map<String, Long> counts = new LinkedHashMap<>();
        for (int label = 0; label < byLabel.length; label++) {
            if (byLabel[label] > 0) {
                counts.put(labels.name(label), byLabel[label]);
            }
        }
        return Collections.unmodifiableMap(counts);
    }
}
