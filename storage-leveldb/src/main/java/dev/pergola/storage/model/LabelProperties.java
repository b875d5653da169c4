package dev.pergola.storage.model;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** For each label of one kind of element, the properties that an element has had together with it. Immutable. */
public final class LabelProperties {
    public static final LabelProperties NONE = new LabelProperties(new BitSet[0]);

    private static final BitSet EMPTY = new BitSet();

    private final BitSet[] byLabel;

    private LabelProperties(BitSet[] byLabel) {
        this.byLabel = byLabel;
    }

    /** From the properties of the labels from 0 on. */
    public static LabelProperties of(List<IntList> properties) {
        BitSet[] byLabel = new BitSet[properties.size()];
        for (int label = 0; label < byLabel.length; label++) {
            byLabel[label] = new BitSet();
            properties.get(label).forEach(byLabel[label]::set);
        }
        return new LabelProperties(byLabel);
    }

    /** In order of ID. */
    public IntList propertiesOf(int label) {
        return IntArrayList.toList(setOf(label).stream());
    }

    /** This same instance if the element shows nothing new. */
    public LabelProperties with(IntList labels, PropertyMap properties) {
        LabelProperties grown = this;
        for (int i = 0; i < labels.size(); i++) {
            grown = grown.with(labels.getInt(i), properties);
        }
        return grown;
    }

    public LabelProperties with(int label, PropertyMap properties) {
        BitSet known = setOf(label);
        BitSet more = null;
        for (int i = 0; i < properties.size(); i++) {
            if (!known.get(properties.idAt(i))) {
                more = more == null ? new BitSet() : more;
                more.set(properties.idAt(i));
            }
        }
        return more == null ? this : with(label, more);
    }

    public LabelProperties with(LabelProperties other) {
        LabelProperties grown = this;
        for (int label = 0; label < other.byLabel.length; label++) {
            BitSet more = (BitSet) other.setOf(label).clone();
            more.andNot(setOf(label));
            grown = more.isEmpty() ? grown : grown.with(label, more);
        }
        return grown;
    }

    /** Whether it has all that the other has. */
    @SuppressWarnings("ReferenceEquality") // Adding nothing gives the same instance.
    public boolean includes(LabelProperties other) {
        return other == this || with(other) == this;
    }

    /** Takes the set over. */
    private LabelProperties with(int label, BitSet more) {
        BitSet[] grown = Arrays.copyOf(byLabel, Math.max(byLabel.length, label + 1));
        Arrays.fill(grown, byLabel.length, grown.length, EMPTY);
        more.or(grown[label]);
        grown[label] = more;
        return new LabelProperties(grown);
    }

    private BitSet setOf(int label) {
        return label >= 0 && label < byLabel.length ? byLabel[label] : EMPTY;
    }
}
