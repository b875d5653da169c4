package dev.pergola.query.define;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.bind.Mappings;
import dev.pergola.query.bind.TableNames;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.exec.Operator;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Names;
import dev.pergola.query.syntax.Statement;
import dev.pergola.query.syntax.TableStatement;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.TableWriter;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.graph.IndexRequest;
import dev.pergola.storage.model.Constraint;
import dev.pergola.storage.model.Definition;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.SearchOptions;
import dev.pergola.storage.model.Table;
import dev.pergola.storage.model.TableCatalog;
import dev.pergola.storage.value.ValueKind;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What one statement makes of the tables' schema. Working it out reads no row, and changes nothing. */
public final class Definitions {
    private final Draft draft;
    private final ViewColumns views;
    private final List<String> warnings = new ArrayList<>();
    private final Schema before;
    private @Nullable RowPass pass;
    private boolean cascade;

    /**
     * Throws if the statement cannot be carried out on these tables.
     *
     * @param graphs gives the schema of a native graph that a view reads; null names the current one
     */
    public Definitions(Statement statement, GraphReader tables, Function<@Nullable Name, Schema> graphs) {
        this.draft = new Draft(tables);
        this.views = new ViewColumns(graphs);
        this.before = tables.schema();
        apply(statement);
        if (!draft.schema().equals(before)) {
            new Dependents(before, views).settle(draft, cascade);
        }
    }

    public List<String> warnings() {
        return warnings;
    }

    /** The schema after the statement. */
    public Schema schema() {
        return draft.schema();
    }

    /** What the stored rows have to go through, if anything. */
    public @Nullable RowPass pass() {
        return pass;
    }

    /** The schema with a new table, which can break no view. */
    public static Schema ofNewTable(TableStatement.CreateTable create, GraphReader tables) {
        Draft draft = new Draft(tables);
        createTable(create, draft);
        return draft.schema();
    }

    /** Makes the change, and then the rows fit it. It gives no rows. */
    public Operator start(TableWriter transaction, Meter meter) {
        if (!schema().equals(before)) {
            transaction.define(schema());
        }
        BooleanSupplier work = pass == null ? () -> true : pass.start(transaction, meter);
        return () -> work.getAsBoolean() ? null : Batch.EMPTY;
    }

    /** The index that a writer is to build in steps, so that a table of any size can get one. Null if it exists. */
    public static @Nullable IndexRequest indexFor(TableStatement.CreateTableIndex create, GraphReader tables) {
        Draft draft = new Draft(tables);
        createIndex(create, draft);
        Schema after = draft.schema();
        if (after.equals(tables.schema())) {
            return null;
        }
        return IndexRequest.of(after.indexWith(after.nextIndexId() - 1), after);
    }

    private void apply(Statement statement) {
        if (statement instanceof TableStatement.CreateTable create) {
            createTable(create, draft);
        } else if (statement instanceof TableStatement.CreateTableAs create) {
            if (!create.ifNotExists() || !draft.has(create.table())) {
                createTable(views.tableFor(create, before), draft);
            }
        } else if (statement instanceof TableStatement.AlterTable alter) {
            alterTable(alter);
        } else if (statement instanceof TableStatement.Drop drop) {
            drop(drop);
        } else if (statement instanceof TableStatement.Truncate truncate) {
            truncate(truncate);
        } else if (statement instanceof TableStatement.CreateView create) {
            createView(create);
        } else if (statement instanceof TableStatement.CreateTableIndex create) {
            createIndex(create, draft);
        } else if (statement instanceof TableStatement.DropTableIndex drop) {
            dropIndex(drop);
        } else if (statement instanceof Statement.CreateMapping create) {
            draft.replace(Mappings.create(create, draft.schema(), warnings));
        } else {
            Statement.DropGraph drop = (Statement.DropGraph) statement;
            cascade = drop.cascade();
            draft.replace(Mappings.drop(drop.graph(), drop.ifExists(), draft.schema()));
        }
    }

    private static void createTable(TableStatement.CreateTable create, Draft draft) {
        Name name = create.table();
        if (create.ifNotExists() && draft.has(name)) {
            return;
        }
        draft.requireFree(name);
        int label = draft.newLabel(name.text());
        draft.put(new Table(name.text(), label, List.of(), List.of()));
        new TableEditor(draft, label, true).addAll(create.parts());
        if (draft.table(label).columns().isEmpty()) {
            throw create.at().error(ErrorCode.SEMANTIC_ERROR, "A table needs at least one column.");
        }
    }

    private void alterTable(TableStatement.AlterTable alter) {
        if (alter.ifExists() && !draft.has(alter.table())) {
            return;
        }
        int label = TableNames.table(draft.catalog(), alter.table()).label();
        TableEditor editor = new TableEditor(draft, label, false);
        for (TableStatement.Alteration alteration : alter.alterations()) {
            editor.apply(alteration);
            cascade |= alteration instanceof TableStatement.DropColumn drop && drop.cascade();
            if (alteration instanceof TableStatement.Rename) {
                // At once: if another column took the name over, a view would still bind, and mean something else.
                new Dependents(before, views).settle(draft, false);
            }
        }
        pass = editor.pass();
    }

    private void drop(TableStatement.Drop drop) {
        cascade = drop.cascade();
        List<Name> names = drop.names().stream()
                .filter(name -> !drop.ifExists() || draft.has(name))
                .toList();
        TableCatalog catalog = draft.catalog();
        if (drop.views()) {
            names.forEach(name -> draft.put(
                    draft.catalog().withView(TableNames.view(catalog, name).name(), null)));
            return;
        }
        List<Table> tables = names.stream()
                .map(name -> TableNames.table(catalog, name))
                .distinct()
                .toList();
        Set<Integer> labels = tables.stream().map(Table::label).collect(Collectors.toSet());
        for (Table table : tables) {
            new Constraints(draft)
                    .dropReferences(
                            table,
                            reference -> !labels.contains(reference.child().label()),
                            cascade,
                            drop.at());
        }
        for (Table table : tables) {
            draft.schema().allIndexesOf(table).forEach(draft::dropIndex);
            draft.put(draft.catalog().without(table));
        }
    }

    /** The table moves to an empty label, with new indexes, and its old rows are swept as those of a dropped one. */
    private void truncate(TableStatement.Truncate truncate) {
        Table table = TableNames.table(draft.catalog(), truncate.table());
        new Constraints(draft)
                .dropReferences(table, reference -> reference.child().label() != table.label(), false, truncate.at());
        int label = draft.newLabel(table.name());
        Int2IntOpenHashMap indexes = new Int2IntOpenHashMap();
        for (IndexDefinition index : draft.schema().allIndexesOf(table)) {
            draft.dropIndex(index);
            if (index.state() == IndexDefinition.State.READY) {
                indexes.put(
                        index.id(),
                        draft.addIndex(index.name(), label, index.properties(), index.unique(), index.search()));
            }
        }
        List<Constraint> moved = new ArrayList<>();
        for (Constraint constraint : table.constraints()) {
            Constraint own = constraint instanceof Constraint.ForeignKey key && key.parent() == table.label()
                    ? key.withParent(label, indexes.get(key.parentIndex()))
                    : constraint;
            moved.add(
                    own instanceof Constraint.Indexed indexed ? indexed.withIndex(indexes.get(indexed.index())) : own);
        }
        draft.put(draft.catalog()
                .without(table)
                .with(new Table(table.name(), label, table.columns(), List.copyOf(moved))));
    }

    private void createView(TableStatement.CreateView create) {
        Name name = create.view();
        if (create.ifNotExists() && draft.has(name)) {
            return;
        }
        Definition old = create.orReplace() ? draft.catalog().view(name.text(), name.quoted()) : null;
        if (old == null) {
            draft.requireFree(name);
        }
        String exact = old == null ? name.text() : old.name();
        // Without the view that it replaces, so that it cannot come to read itself.
        Schema others = before.withCatalog(before.catalog().withView(exact, null));
        List<String> columns = new ArrayList<>(views.of(create.text(), others));
        if (create.columns().size() > columns.size()) {
            throw create.at()
                    .error(ErrorCode.SEMANTIC_ERROR, "The view is given more names than its query has columns.");
        }
        for (int i = 0; i < create.columns().size(); i++) {
            columns.set(i, create.columns().get(i).text());
        }
        if (Set.copyOf(columns).size() < columns.size()) {
            throw create.at()
                    .error(
                            ErrorCode.SEMANTIC_ERROR,
                            "The view's columns " + columns + " repeat a name. Rename one with AS.");
        }
        draft.put(draft.catalog()
                .withView(
                        exact,
                        new Definition(
                                exact,
                                views.lasting(create.text(), others),
                                List.copyOf(columns),
                                before.properties().size())));
    }

    private static void createIndex(TableStatement.CreateTableIndex create, Draft draft) {
        Table table = TableNames.table(
                draft.catalog(), create.table(), " For a graph, write CREATE INDEX name ON VERTEX Label (property).");
        IntList properties = Draft.propertiesOf(table, create.columns());
        for (Name column : create.search() == null ? List.<Name>of() : create.columns()) {
            ValueKind kind = TableNames.column(table, column).type().kind();
            boolean ofText = create.search() instanceof SearchOptions.Text;
            if (kind != null && !(ofText && kind == ValueKind.TEXT)) {
                throw column.at()
                        .error(
                                ErrorCode.TYPE_ERROR,
                                "The column " + column.text() + " must have the type "
                                        + (ofText ? "TEXT, VARCHAR or " : "") + "JSON for this index.");
            }
        }
        Name name = create.index();
        if (name == null || !create.ifNotExists() || draft.schema().index(name.text()) == null) {
            draft.addIndex(
                    draft.nameFor(name, table, properties, "idx"),
                    table.label(),
                    properties,
                    create.unique(),
                    create.search());
        }
    }

    private void dropIndex(TableStatement.DropTableIndex drop) {
        Name name = drop.index();
        IndexDefinition index = before.index(name.text());
        if (index == null
                || (drop.table() != null
                        && TableNames.table(draft.catalog(), drop.table()).label() != index.label())) {
            if (drop.ifExists()) {
                return;
            }
            throw name.at().error(ErrorCode.INDEX_NOT_FOUND, "There is no index named " + name.text() + ".");
        }
        Table table = draft.table(index.label());
        if (table.constraint(index.name()) != null) {
            throw name.at()
                    .error(
                            ErrorCode.DEPENDENT_OBJECTS,
                            "The index " + index.name() + " belongs to a constraint. Use ALTER TABLE "
                                    + Names.spell(table.name()) + " DROP CONSTRAINT " + Names.spell(index.name())
                                    + ".");
        }
        new Constraints(draft).dropIndex(index, false, name.at());
    }
}
