package dev.pergola.actors;

import dev.pergola.query.QueryEngine;
import dev.pergola.query.QueryRun;
import dev.pergola.query.budget.Budget;
import dev.pergola.query.bulk.TableRewrite;
import dev.pergola.query.define.Definitions;
import dev.pergola.query.define.Description;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Position;
import dev.pergola.query.syntax.Statement;
import dev.pergola.query.syntax.TableStatement;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.graph.IndexRequest;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.graph.Transaction;
import dev.pergola.storage.model.Schema;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Starts the statements that define and describe tables, views and mappings. They may be part of a transaction. */
final class TableStatements {
    private TableStatements() {}

    /** Whether the statement is one of these. */
    static boolean covers(Statement syntax) {
        return syntax instanceof TableStatement
                || syntax instanceof Statement.CreateMapping
                || syntax instanceof Statement.ShowMappings
                || (syntax instanceof Statement.DropGraph drop && drop.mappingOnly());
    }

    /** {@code DROP INDEX} means an index of the tables unless the graph in use has one of that name. {@code DROP GRAPH} may mean a mapping. */
    static Statement resolved(Statement syntax, Database database, @Nullable GraphName used) {
        if (syntax instanceof Statement.DropGraph drop
                && database.graphs().mappingMeant(GraphName.of(drop.graph())) != null) {
            return new Statement.DropGraph(drop.graph(), drop.ifExists(), true, drop.cascade(), drop.at());
        }
        if (!(syntax instanceof Statement.DropIndex drop) || !database.folder().hasTables()) {
            return syntax;
        }
        try {
            if (database.graphs().mappingMeant(used) == null
                    && schemaOf(used, database.graphs()).index(drop.index().text()) != null) {
                return syntax;
            }
        } catch (CodedException e) {
            if (e.code() != ErrorCode.GRAPH_NOT_FOUND || used != null) {
                throw e;
            }
        }
        return new TableStatement.DropTableIndex(drop.index(), null, drop.ifExists(), drop.at());
    }

    /** Null for {@code ANALYZE}, which is no part of a transaction. */
    static @Nullable Task taskOf(Statement syntax, Graphs graphs, @Nullable GraphName used, Budget budget) {
        if (syntax instanceof TableStatement.Show show) {
            return new Show(show, schemasOf(graphs, used));
        } else if (syntax instanceof Statement.ShowMappings show) {
            return MappingListing.of(show);
        } else if (syntax instanceof Statement.CreateMapping create) {
            graphs.refuseIfNative(create.graph().name());
        }
        return syntax instanceof TableStatement.Analyze ? null : new Define(syntax, graphs, used, budget);
    }

    static Task createAndFill(TableStatement.CreateTableAs create, SqlRequest fill) {
        return new CreateAndFill(
                new Define(create, fill.graphs(), fill.current(), fill.request().budget()), fill);
    }

    /** Starts a statement outside any transaction in a way that no limit on one bounds, if it needs that. Else null. */
    static @Nullable Outputs startAlone(Statement syntax, Database database, @Nullable GraphName used, Budget budget) {
        if (syntax instanceof TableStatement.CreateTableIndex create) {
            return createIndex(database, create, budget);
        } else if (!(syntax instanceof TableStatement.AlterTable)) {
            return null;
        }
        Graphs graphs = database.graphs();
        Define alter = new Define(syntax, graphs, used, budget);
        return graphs.read(GraphName.TABLES, tables -> TableRewrite.suits(alter.on(tables), tables))
                ? new Execution(
                        database, new RewritingStatement(database, graphs.enter(GraphName.TABLES), alter::on, budget))
                : null;
    }

    /** The writer builds it in steps, between other commits. */
    private static Outputs createIndex(Database database, TableStatement.CreateTableIndex create, Budget budget) {
        SteppedWrite.Starter starter = store -> {
            IndexRequest request;
            try (Snapshot newest = store.acquire()) {
                request = Definitions.indexFor(create, newest.reader());
            }
            return request == null
                    ? () -> true
                    : SchemaStatements.building(database, request).start(store);
        };
        SteppedStatement declaration =
                new SteppedStatement(database.graphs().enter(GraphName.TABLES), budget, starter, null);
        return new Execution(database, create.search() == null ? declaration : new SearchIndexCreation(declaration));
    }

    /** The rows that the tables add to {@code SHOW INDEXES} where no graph has been chosen. */
    static List<List<?>> indexes(Graphs graphs) {
        TableStatement.Show all = new TableStatement.Show(TableStatement.Subject.INDEXES, null, Position.NONE);
        return graphs
                .read(
                        GraphName.TABLES,
                        tables -> Description.of(all, tables, schemasOf(graphs, null))
                                .rows())
                .stream()
                .<List<?>>map(
                        row -> List.of(row.get(0), "table", row.get(1), row.get(2), row.get(3), row.get(4), row.get(5)))
                .toList();
    }

    private static Schema schemaOf(@Nullable GraphName name, Graphs graphs) {
        return graphs.read(name, GraphReader::schema);
    }

    private static Function<@Nullable Name, Schema> schemasOf(Graphs graphs, @Nullable GraphName used) {
        return name -> schemaOf(name == null ? used : GraphName.of(name), graphs);
    }

    private record Show(TableStatement.Show statement, Function<@Nullable Name, Schema> graphs) implements Task {
        @Override
        public boolean writes() {
            return false;
        }

        @Override
        public TaskRun begin(QueryEngine engine, GraphReader tables, @Nullable Transaction transaction) {
            Description description = Description.of(statement, tables, graphs);
            return nanos -> Output.of(description.columns(), description.rows(), Outcome.at(tables.sequence()));
        }
    }

    private record CreateAndFill(Define create, SqlRequest fill) implements Task {
        @Override
        public boolean writes() {
            return true;
        }

        @Override
        public TaskRun begin(QueryEngine engine, GraphReader tables, @Nullable Transaction transaction) {
            Schema schema = create.on(tables).schema();
            if (schema.equals(tables.schema())) {
                return create.begin(engine, tables, transaction);
            }
            Objects.requireNonNull(transaction).define(schema);
            return fill.begin(engine, transaction.reader(), transaction);
        }
    }

    private record Define(
            Statement statement, Graphs graphs, @Nullable GraphName used, Budget budget) implements Task {
        Definitions on(GraphReader tables) {
            return new Definitions(statement, tables, schemasOf(graphs, used));
        }

        @Override
        public boolean writes() {
            return true;
        }

        @Override
        public TaskRun begin(QueryEngine engine, GraphReader tables, @Nullable Transaction transaction) {
            Definitions change = on(tables);
            QueryRun run = engine.start(change, Objects.requireNonNull(transaction), budget);
            return new QueryRows(
                    run,
                    List.of(),
                    List.of(),
                    change.warnings(),
                    tables.sequence(),
                    new RowBuffer(Delivery.DROP, budget));
        }
    }
}
