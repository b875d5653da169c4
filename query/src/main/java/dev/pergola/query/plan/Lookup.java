package dev.pergola.query.plan;

import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.KindCheck;
import dev.pergola.query.expr.Parameter;
import dev.pergola.query.expr.Slot;
import dev.pergola.storage.model.IndexDefinition;
import java.util.List;

/** A way to find elements without reading all the others. It may find more than were asked for, never fewer. */
public sealed interface Lookup {
    /** The order that a plan relies on, of the elements that an index gives. */
    enum Order {
        ANY,
        FORWARDS,
        BACKWARDS
    }

    /** What a key asks of a property, or of an element's ID. */
    enum Test {
        EQUAL("="),
        IN("IN"),
        ABOVE(">"),
        AT_LEAST(">="),
        BELOW("<"),
        AT_MOST("<="),
        PREFIX("STARTS WITH");

        private final String symbol;

        Test(String symbol) {
            this.symbol = symbol;
        }

        public boolean isLowerBound() {
            return this == ABOVE || this == AT_LEAST;
        }

        public boolean isUpperBound() {
            return this == BELOW || this == AT_MOST;
        }
    }

    /** The subject is the property or the ID, as the query wrote it. */
    record Key(Expr subject, int property, Test test, Expr value) {
        /** Whether computing the value raises no error. A parameter is checked when the run starts. */
        boolean neverFails() {
            Expr plain = value instanceof KindCheck check && check.operand() instanceof Parameter given ? given : value;
            return plain instanceof Constant || plain instanceof Parameter || plain instanceof Slot;
        }

        @Override
        public String toString() {
            return subject + " " + test.symbol + " " + value;
        }
    }

    List<Key> keys();

    /** Whether it finds one element at most. */
    default boolean unique() {
        return false;
    }

    default List<Expr> values() {
        return keys().stream().map(Key::value).toList();
    }

    /** The keys follow the index's properties: equalities with at most one list among them, then bounds or a prefix.
     *
     * @param order unless it is any, the index has every element with its label that the keys can admit
     */
    record ByIndex(IndexDefinition index, List<Key> keys, Order order) implements Lookup {
        public ByIndex(IndexDefinition index, List<Key> keys) {
            this(index, keys, Order.ANY);
        }

        @Override
        public boolean unique() {
            return index.unique()
                    && keys.stream().filter(key -> key.test() == Test.EQUAL).count()
                            == index.properties().size();
        }
    }

    /** By one element ID, or a list of them. */
    record ById(List<Key> keys) implements Lookup {
        @Override
        public boolean unique() {
            return keys.get(0).test() == Test.EQUAL;
        }
    }

    /** Every edge with a label. */
    record ByLabel(int label) implements Lookup {
        @Override
        public List<Key> keys() {
            return List.of();
        }
    }
}
