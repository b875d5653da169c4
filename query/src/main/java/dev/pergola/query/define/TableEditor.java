package dev.pergola.query.define;

import dev.pergola.query.bind.RowRulesBinder;
import dev.pergola.query.bind.TableNames;
import dev.pergola.query.function.TypeNames;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.TableStatement;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ColumnType;
import dev.pergola.storage.model.Constraint;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.Table;
import dev.pergola.storage.model.TableColumn;
import dev.pergola.storage.value.ValueKind;
import it.unimi.dsi.fastutil.ints.IntArraySet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives one table of a draft its columns and constraints, and alters them. */
final class TableEditor {
    private static final int MAX_COLUMNS = 1600;

    private final Draft draft;
    private final Constraints constraints;
    private final int label;
    private final boolean isNew;

    /** The new columns that stored rows need a value in. */
    private final IntSet unfilled = new IntArraySet();

    private boolean stricter;

    TableEditor(Draft draft, int label, boolean isNew) {
        this.draft = draft;
        this.constraints = new Constraints(draft);
        this.label = label;
        this.isNew = isNew;
    }

    /** Columns come first and foreign keys last, so that the parts may refer to each other in any order. */
    void addAll(List<TableStatement.Part> parts) {
        List<TableStatement.Rule> rules = new ArrayList<>();
        for (TableStatement.Part part : parts) {
            if (part instanceof TableStatement.Rule rule) {
                rules.add(rule);
            } else if (part instanceof TableStatement.Column column && add(column)) {
                rules.addAll(column.rules());
            }
        }
        rules.sort(Comparator.comparing(rule -> rule instanceof TableStatement.ForeignKey));
        rules.forEach(rule -> constraints.add(label, rule));
        stricter |= !rules.isEmpty();
    }

    void apply(TableStatement.Alteration alteration) {
        if (alteration instanceof TableStatement.Part part) {
            addAll(List.of(part));
        } else if (alteration instanceof TableStatement.DropColumn drop) {
            dropColumn(drop);
        } else if (alteration instanceof TableStatement.DropConstraint drop) {
            dropConstraint(drop);
        } else if (alteration instanceof TableStatement.Rename rename) {
            rename(rename.column(), rename.to());
        } else if (alteration instanceof TableStatement.SetDefault set) {
            TableColumn column = TableNames.column(table(), set.column());
            refuseIf(column.identity() != null, set.column(), "is an identity, so it has no other default");
            replace(RowRulesBinder.withDefault(column, set.value(), table(), draft.schema()));
        } else if (alteration instanceof TableStatement.SetNotNull set) {
            setNotNull(set.column(), set.notNull());
        } else {
            restart((TableStatement.Restart) alteration);
        }
    }

    /** What the stored rows have to go through for the changes so far, if anything. */
    @Nullable
    RowPass pass() {
        return isNew || (unfilled.isEmpty() && !stricter) ? null : new RowPass(label, unfilled);
    }

    private Table table() {
        return draft.table(label);
    }

    /** False if it was there, and that is allowed. */
    private boolean add(TableStatement.Column column) {
        Table table = table();
        Name name = column.name();
        if (column.ifNotExists() && table.column(name.text(), name.quoted()) != null) {
            return false;
        } else if (table.columns().size() == MAX_COLUMNS) {
            throw name.at()
                    .error(ErrorCode.LIMIT_EXCEEDED, "The table is past the limit of " + MAX_COLUMNS + " columns.");
        }
        requireFree(name, null);
        ColumnType type = TypeNames.parse(column.type().text(), column.type().at());
        TableStatement.Identity identity = column.identity();
        refuseIf(
                identity != null && type.kind() != ValueKind.INTEGER,
                name,
                "is an identity, so its type must be an integer");
        TableColumn plain = new TableColumn(
                name.text(),
                draft.newProperty(table, name.text(), type, isNew),
                type,
                column.notNull(),
                null,
                identity == null ? null : draft.newIdentity(identity.start(), identity.increment(), identity.always()));
        TableColumn added = RowRulesBinder.withDefault(plain, column.defaultValue(), table, draft.schema());
        draft.put(table.withColumns(
                Stream.concat(table.columns().stream(), Stream.of(added)).toList()));
        if (added.defaultText() != null || identity != null) {
            unfilled.add(added.property());
        }
        stricter |= added.notNull();
        return true;
    }

    /** The constraints and indexes that have the column go with it. */
    private void dropColumn(TableStatement.DropColumn drop) {
        Name name = drop.column();
        if (drop.ifExists() && table().column(name.text(), name.quoted()) == null) {
            return;
        }
        TableColumn column = TableNames.column(table(), name);
        refuseIf(table().columns().size() == 1, name, "is the table's last. Drop the table instead");
        Predicate<Constraint> hasIt = constraint -> constraint.properties().contains(column.property());
        // Foreign keys first, so that none is given another index when that of a key goes.
        table().foreignKeys().stream()
                .filter(hasIt)
                .forEach(key -> constraints.drop(label, key, drop.cascade(), name.at()));
        while (table().constraints().stream().anyMatch(hasIt)) {
            constraints.drop(
                    label,
                    table().constraints().stream().filter(hasIt).findFirst().orElseThrow(),
                    drop.cascade(),
                    name.at());
        }
        draft.schema().allIndexesOf(table()).stream()
                .filter(index -> index.properties().contains(column.property()))
                .forEach(index -> constraints.dropIndex(index, drop.cascade(), name.at()));
        draft.put(table().withColumns(table().columns().stream()
                .filter(other -> other.property() != column.property())
                .toList()));
        unfilled.remove(column.property());
    }

    private void dropConstraint(TableStatement.DropConstraint drop) {
        Name name = drop.constraint();
        if (!drop.ifExists() || table().constraint(name.text()) != null) {
            constraints.drop(label, TableNames.constraint(table(), name), drop.cascade(), name.at());
        }
    }

    private void rename(@Nullable Name column, Name to) {
        if (column != null) {
            TableColumn renamed = TableNames.column(table(), column);
            requireFree(to, renamed);
            Table before = table();
            draft.put(before.withConstraints(before.constraints().stream()
                    .map(constraint -> constraint instanceof Constraint.Check check
                            ? new Constraint.Check(
                                    check.name(),
                                    check.properties(),
                                    RowRulesBinder.renamed(check, before, renamed, to.text(), draft.schema()))
                            : constraint)
                    .toList()));
            replace(renamed.named(to.text()));
            return;
        } else if (!table().equals(draft.catalog().table(to.text(), to.quoted()))) {
            draft.requireFree(to);
        }
        draft.put(table().named(to.text()));
    }

    private void setNotNull(Name name, boolean notNull) {
        TableColumn column = TableNames.column(table(), name);
        Constraint.Key primary = table().primaryKey();
        refuseIf(
                !notNull
                        && (column.identity() != null
                                || (primary != null && primary.properties().contains(column.property()))),
                name,
                "is an identity or in the primary key, so it cannot be NULL");
        stricter |= notNull;
        replace(column.withNotNull(notNull));
    }

    private void restart(TableStatement.Restart restart) {
        TableColumn column = TableNames.column(table(), restart.column());
        refuseIf(column.identity() == null, restart.column(), "is no identity, so it cannot restart");
        TableColumn.Identity old = Objects.requireNonNull(column.identity());
        long start = Objects.requireNonNullElse(restart.value(), old.start());
        replace(column.withIdentity(draft.newIdentity(start, old.increment(), old.always())));
    }

    private void replace(TableColumn changed) {
        draft.put(table().withColumns(table().columns().stream()
                .map(column -> column.property() == changed.property() ? changed : column)
                .toList()));
    }

    private void requireFree(Name name, @Nullable TableColumn except) {
        NameTable.checkName(name.text());
        TableColumn holder = table().column(name.text(), name.quoted());
        if (holder != null && !holder.equals(except)) {
            throw name.at()
                    .error(
                            ErrorCode.ALREADY_EXISTS,
                            "The table " + table().name() + " has a column named " + holder.name()
                                    + " already. Choose another name.");
        }
    }

    private static void refuseIf(boolean refused, Name column, String reason) {
        if (refused) {
            throw column.at().error(ErrorCode.SEMANTIC_ERROR, "The column " + column.text() + " " + reason + ".");
        }
    }
}
