package dev.pergola.query.define;

import dev.pergola.query.bind.RowRulesBinder;
import dev.pergola.query.bind.TableNames;
import dev.pergola.query.syntax.Position;
import dev.pergola.query.syntax.TableStatement;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.Constraint;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.Table;
import dev.pergola.storage.model.TableCatalog;
import dev.pergola.storage.model.TableColumn;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Adds constraints to the tables of a draft, and drops them. An index that fits is used, and else one is made. */
final class Constraints {
    private final Draft draft;

    Constraints(Draft draft) {
        this.draft = draft;
    }

    void add(int label, TableStatement.Rule rule) {
        Table table = draft.table(label);
        Constraint added;
        if (rule instanceof TableStatement.Key key) {
            added = key(table, key);
        } else if (rule instanceof TableStatement.ForeignKey key) {
            added = foreignKey(table, key);
        } else {
            added = check(table, (TableStatement.Check) rule);
        }
        boolean primary = added instanceof Constraint.Key key && key.primary();
        draft.put(table.withConstraints(Stream.concat(table.constraints().stream(), Stream.of(added))
                        .toList())
                .withColumns(table.columns().stream()
                        .map(column -> primary && added.properties().contains(column.property())
                                ? column.withNotNull(true)
                                : column)
                        .toList()));
    }

    /** Its index goes with it if that was made for it. With {@code cascade}, so do foreign keys that refer to that. */
    void drop(int label, Constraint constraint, boolean cascade, Position at) {
        Table table = draft.table(label);
        draft.put(table.withConstraints(table.constraints().stream()
                .filter(other -> !other.equals(constraint))
                .toList()));
        if (constraint instanceof Constraint.Indexed indexed) {
            IndexDefinition index = draft.schema().indexWith(indexed.index());
            if (index.name().equals(constraint.name()) && index.state() == IndexDefinition.State.READY) {
                dropIndex(index, cascade, at);
            }
        }
    }

    /** A foreign key of the index's own table gets another. */
    void dropIndex(IndexDefinition index, boolean cascade, Position at) {
        dropReferences(
                draft.table(index.label()), reference -> reference.key().parentIndex() == index.id(), cascade, at);
        draft.dropIndex(index);
        Table table = draft.table(index.label());
        draft.put(table.withConstraints(table.constraints().stream()
                .map(constraint -> constraint instanceof Constraint.Indexed indexed && indexed.index() == index.id()
                        ? indexed.withIndex(indexFor(
                                table, indexed.name(), indexed.properties(), indexed instanceof Constraint.Key))
                        : constraint)
                .toList()));
    }

    /** Drops the chosen foreign keys that refer to a table, or without {@code cascade} refuses if there is one. */
    void dropReferences(Table parent, Predicate<TableCatalog.Reference> chosen, boolean cascade, Position at) {
        for (TableCatalog.Reference reference : draft.catalog().referencesTo(parent)) {
            if (chosen.test(reference) && !cascade) {
                throw at.error(
                        ErrorCode.DEPENDENT_OBJECTS,
                        "The foreign key " + reference.key().name() + " of "
                                + reference.child().name() + " refers to "
                                + parent.name() + " ("
                                + String.join(
                                        ", ", parent.namesOf(reference.key().parentProperties()))
                                + "). Drop that constraint first.");
            } else if (chosen.test(reference)) {
                drop(reference.child().label(), reference.key(), true, at);
            }
        }
    }

    private Constraint key(Table table, TableStatement.Key key) {
        if (key.primary() && table.primaryKey() != null) {
            throw key.at()
                    .error(
                            ErrorCode.SEMANTIC_ERROR,
                            "The table " + table.name()
                                    + " has a primary key already. For one of several columns, write PRIMARY KEY (a, b).");
        }
        IntList properties = Draft.propertiesOf(table, key.columns());
        String name = draft.nameFor(
                key.name(), table, key.primary() ? IntList.of() : properties, key.primary() ? "pkey" : "key");
        return new Constraint.Key(name, properties, indexFor(table, name, properties, true), key.primary());
    }

    private Constraint foreignKey(Table table, TableStatement.ForeignKey key) {
        Table parent = TableNames.table(draft.catalog(), key.parent());
        IntList own = Draft.propertiesOf(table, key.columns());
        IntList referred = referredBy(key, parent);
        if (own.size() != referred.size()) {
            throw key.at()
                    .error(
                            ErrorCode.SEMANTIC_ERROR,
                            "The foreign key has the columns " + table.namesOf(own) + ", and refers to "
                                    + parent.namesOf(referred) + ". List as many on each side.");
        }
        IndexDefinition parentIndex = ready(parent)
                .filter(index -> index.unique()
                        && index.properties().size() == referred.size()
                        && index.properties().containsAll(referred))
                .findFirst()
                .orElseThrow(() -> key.at()
                        .error(
                                ErrorCode.SEMANTIC_ERROR,
                                "A foreign key refers to a primary key or to unique columns, and "
                                        + parent.namesOf(referred) + " of " + parent.name() + " are neither."));
        for (int i = 0; i < own.size(); i++) {
            requireComparable(table.columnWith(own.getInt(i)), parent.columnWith(referred.getInt(i)), key.at());
        }
        IntList ordered = IntList.of(parentIndex
                .properties()
                .intStream()
                .map(property -> own.getInt(referred.indexOf(property)))
                .toArray());
        String name = draft.nameFor(key.name(), table, own, "fkey");
        return new Constraint.ForeignKey(
                name,
                ordered,
                indexFor(table, name, ordered, false),
                parent.label(),
                parentIndex.properties(),
                parentIndex.id(),
                key.onDelete(),
                key.onUpdate());
    }

    private static IntList referredBy(TableStatement.ForeignKey key, Table parent) {
        Constraint.Key primary = parent.primaryKey();
        if (!key.parentColumns().isEmpty()) {
            return Draft.propertiesOf(parent, key.parentColumns());
        } else if (primary == null) {
            throw key.at()
                    .error(
                            ErrorCode.SEMANTIC_ERROR,
                            "The table " + parent.name()
                                    + " has no primary key to refer to. Give it one, or name its unique columns.");
        }
        return primary.properties();
    }

    private static void requireComparable(TableColumn own, TableColumn referred, Position at) {
        if (own.type().kind() == null || own.type().kinds() != referred.type().kinds()) {
            throw at.error(
                    ErrorCode.TYPE_ERROR,
                    "The column " + own.name() + " is " + own.type() + ", so it cannot refer to " + referred.name()
                            + ", which is " + referred.type() + ".");
        }
    }

    private Constraint check(Table table, TableStatement.Check check) {
        String text = check.condition().text();
        List<TableColumn> read = RowRulesBinder.columnsIn(check.condition(), table, draft.schema());
        IntList properties =
                IntList.of(read.stream().mapToInt(TableColumn::property).toArray());
        String name = draft.nameFor(check.name(), table, read.size() == 1 ? properties : IntList.of(), "check");
        return new Constraint.Check(name, properties, text);
    }

    private int indexFor(Table table, String name, IntList properties, boolean unique) {
        return ready(table)
                .filter(index -> unique
                        ? index.unique() && index.properties().equals(properties)
                        : Collections.indexOfSubList(index.properties(), properties) == 0)
                .findFirst()
                .map(IndexDefinition::id)
                .orElseGet(() -> draft.addIndex(name, table.label(), properties, unique));
    }

    private Stream<IndexDefinition> ready(Table table) {
        return draft.schema().indexesOf(table).stream().filter(index -> index.state() == IndexDefinition.State.READY);
    }
}
