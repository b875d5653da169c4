package dev.pergola.query.table;

import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.function.ColumnTypes;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.IdCursor;
import dev.pergola.storage.access.IndexSpan;
import dev.pergola.storage.access.TableWriter;
import dev.pergola.storage.model.Constraint;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.model.TableColumn;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.Values;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One statement's changes to rows. Each is checked against its own table at once. Keys are judged after them all, by
 * {@link #settle}, so rows may swap keys, or refer to each other in any order.
 *
 * <p>A foreign key is kept by reading the other side's index in the transaction. So adding a row and deleting its
 * parent conflict, whichever commits first, and a change to the parent's other columns conflicts with neither.
 */
public final class RowChanges {
    private static final int ROWS_PER_CALL = 256;
    private static final int WORK_PER_ROW = 32;

    /** A key that a parent no longer has, and the one that it has instead unless it was deleted. */
    private record LostKey(
            Link link,
            List<Object> key,
            Constraint.Action action,
            @Nullable PropertyMap parent) {}

    /** A row that has come to refer to something. */
    private record NewReference(Link link, long row) {}

    private final Map<Integer, RowRules> rules;
    private final Execution run;
    private final TableWriter transaction;
    private final Evaluator evaluator;

    /** The keys whose children are yet to be changed. Those that one round loses wait for the next. */
    private ArrayDeque<LostKey> nextRound = new ArrayDeque<>();

    private ArrayDeque<LostKey> round = new ArrayDeque<>();
    private @Nullable GraphReader beforeRound;
    private @Nullable IdCursor children;
    private final ArrayDeque<LostKey> mustBeUnused = new ArrayDeque<>();
    private final ArrayDeque<NewReference> newReferences = new ArrayDeque<>();

    /** The rules, by label, are those of every table that an action of a foreign key can reach. */
    public RowChanges(Map<Integer, RowRules> rules, Execution run) {
        this.rules = rules;
        this.run = run;
        this.transaction = (TableWriter) run.transaction();
        this.evaluator = new Evaluator(run);
    }

    /** The values have their columns' types. Returns the row's ID. */
    public long insert(RowRules table, @Nullable Object[] values) {
        PropertyMap row = checked(table, values);
        long id = transaction.createVertex(IntList.of(table.table().label()), row);
        table.parents().forEach(link -> newReferences.add(new NewReference(link, id)));
        return id;
    }

    public void update(RowRules table, VertexRecord old, @Nullable Object[] values) {
        PropertyMap before = old.properties();
        PropertyMap after = checked(table, values);
        if (after.equals(before)) {
            return;
        }
        transaction.updateVertex(old.id(), old.labels(), after);
        for (Link link : table.parents()) {
            if (differ(before, after, link.key().properties())) {
                newReferences.add(new NewReference(link, old.id()));
            }
        }
        for (Link link : table.children()) {
            if (differ(before, after, link.key().parentProperties())) {
                lose(link, before, link.key().onUpdate(), after);
            }
        }
    }

    public void delete(RowRules table, VertexRecord row) {
        run.meter().work(WORK_PER_ROW);
        transaction.deleteVertex(row.id());
        table.children().forEach(link -> lose(link, row.properties(), link.key().onDelete(), null));
    }

    /** Does some of what foreign keys ask for after the changes, and returns whether that was all. */
    public boolean settle() {
        if (round.isEmpty() && !nextRound.isEmpty()) {
            beforeRound = transaction.reader();
            round = nextRound;
            nextRound = new ArrayDeque<>();
        }
        if (!round.isEmpty()) {
            actOn(round.element());
            return false;
        }
        for (int done = 0; done < ROWS_PER_CALL; done++) {
            run.meter().work(WORK_PER_ROW);
            if (!mustBeUnused.isEmpty()) {
                requireUnused(mustBeUnused.remove(), transaction.reader());
            } else if (!newReferences.isEmpty()) {
                NewReference reference = newReferences.remove();
                VertexRecord row = transaction.currentVertex(reference.row());
                if (row != null) {
                    reference.link().requireParent(row.properties(), transaction.reader());
                }
            } else {
                return true;
            }
        }
        return false;
    }

    private PropertyMap checked(RowRules table, @Nullable Object[] values) {
        table.check(values, evaluator);
        PropertyMap row = table.rowOf(values);
        run.meter().work(WORK_PER_ROW + row.weight() / 64);
        return row;
    }

    private void lose(Link link, PropertyMap before, Constraint.Action action, @Nullable PropertyMap after) {
        List<Object> key = Rows.keyOf(before, link.key().parentProperties());
        if (key != null) {
            LostKey lost = new LostKey(link, key, action, after);
            if (action.changesRows()) {
                nextRound.add(lost);
            }
            // A default may be the very key that is lost.
            if (!action.changesRows() || action == Constraint.Action.SET_DEFAULT) {
                mustBeUnused.add(lost);
            }
        }
    }

    /** Children are found as the round began, so where two parents swap their keys, each child moves once. */
    private void actOn(LostKey lost) {
        Link link = lost.link();
        if (children == null) {
            children = Objects.requireNonNull(beforeRound).seek(link.childIndex(), IndexSpan.equalTo(lost.key()));
        }
        ValueVector found = new ValueVector();
        run.meter().work(WORK_PER_ROW);
        if (!children.appendNext(found, ROWS_PER_CALL)) {
            children = null;
            round.remove();
        }
        RowRules table = Objects.requireNonNull(rules.get(link.child().label()));
        for (int i = 0; i < found.size(); i++) {
            VertexRecord child = transaction.currentVertex(found.bits()[i]);
            if (child != null && lost.action() == Constraint.Action.CASCADE && lost.parent() == null) {
                delete(table, child);
            } else if (child != null) {
                update(table, child, redirected(table, child, lost));
            }
        }
    }

    private @Nullable Object[] redirected(RowRules table, VertexRecord child, LostKey lost) {
        Constraint.ForeignKey key = lost.link().key();
        @Nullable Object[] values = table.valuesOf(child.properties());
        for (int i = 0; i < key.properties().size(); i++) {
            int position = table.table().positionOf(key.properties().getInt(i));
            TableColumn column = table.table().columns().get(position);
            Object value =
                    switch (lost.action()) {
                        case CASCADE ->
                            Objects.requireNonNull(lost.parent())
                                    .get(key.parentProperties().getInt(i));
                        case SET_DEFAULT -> table.defaultOf(position, evaluator);
                        default -> null;
                    };
            values[position] = value == null
                    ? null
                    : ColumnTypes.fit(value, column.type(), table.table().name() + "." + column.name());
        }
        return values;
    }

    /** Unless the action is {@code RESTRICT}, another row may have taken the key over. */
    private void requireUnused(LostKey lost, GraphReader tables) {
        Link link = lost.link();
        if (Rows.exists(tables, link.childIndex(), lost.key())
                && (lost.action() == Constraint.Action.RESTRICT
                        || !Rows.exists(tables, link.parentIndex(), lost.key()))) {
            throw link.stillReferred(lost.key());
        }
    }

    private static boolean differ(PropertyMap before, PropertyMap after, IntList properties) {
        return !Values.same(Rows.keyOf(before, properties), Rows.keyOf(after, properties));
    }
}
