package dev.pergola.storage.model;

import it.unimi.dsi.fastutil.ints.IntList;

/** A rule that the rows of a table keep. Columns are given by their properties, and tables by their labels. */
public sealed interface Constraint {
    String name();

    /** The columns of its own table that it is about. */
    IntList properties();

    /** A constraint that an index serves, whose first properties are the constraint's. */
    sealed interface Indexed extends Constraint {
        /** The index's ID. */
        int index();

        Indexed withIndex(int id);
    }

    /** {@code PRIMARY KEY} or {@code UNIQUE}. */
    record Key(String name, IntList properties, int index, boolean primary) implements Indexed {
        @Override
        public Key withIndex(int id) {
            return new Key(name, properties, id, primary);
        }
    }

    /** The parent's properties are those of its unique index {@code parentIndex}, in that order. */
    record ForeignKey(
            String name,
            IntList properties,
            int index,
            int parent,
            IntList parentProperties,
            int parentIndex,
            Action onDelete,
            Action onUpdate)
            implements Indexed {
        @Override
        public ForeignKey withIndex(int id) {
            return new ForeignKey(name, properties, id, parent, parentProperties, parentIndex, onDelete, onUpdate);
        }

        public ForeignKey withParent(int label, int id) {
            return new ForeignKey(name, properties, index, label, parentProperties, id, onDelete, onUpdate);
        }
    }

    /** A condition that is never false. */
    record Check(String name, IntList properties, String text) implements Constraint {}

    /** What becomes of the rows that refer to a key which goes. They are stored by position, so new ones go last. */
    enum Action {
        NO_ACTION,
        RESTRICT,
        CASCADE,
        SET_NULL,
        SET_DEFAULT;

        public boolean changesRows() {
            return this != NO_ACTION && this != RESTRICT;
        }
    }
}
