package dev.pergola.actors;

import dev.pergola.query.budget.Budget;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Statement;
import dev.pergola.query.syntax.TableStatement;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.graph.IndexBuild;
import dev.pergola.storage.graph.IndexRequest;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.model.GraphStatistics;
import org.jspecify.annotations.Nullable;

/** Starts the statements that change graphs and indexes, none of which can be part of a transaction. */
final class SchemaStatements {
    private SchemaStatements() {}

    static Outputs start(Database database, Statement syntax, @Nullable GraphName used, Budget budget) {
        Graphs graphs = database.graphs();
        if (syntax instanceof Statement.CreateIndex create) {
            ErrorCode harmless = create.ifNotExists() ? ErrorCode.ALREADY_EXISTS : null;
            SteppedStatement declaration =
                    new SteppedStatement(graphs.enterOrCreateFirst(used), budget, building(database, create), harmless);
            return new Execution(
                    database, create.search() == null ? declaration : new SearchIndexCreation(declaration));
        } else if (syntax instanceof Statement.DropIndex drop) {
            ErrorCode harmless = drop.ifExists() ? ErrorCode.INDEX_NOT_FOUND : null;
            SteppedWrite.Starter removal = store -> store.dropIndex(drop.index().text())::step;
            return new Execution(database, new SteppedStatement(graphs.enter(used), budget, removal, harmless));
        } else if (syntax instanceof Statement.AnalyzeGraph analyze) {
            OpenGraph graph =
                    graphs.enter(graphs.keyspaceOf(analyze.graph() == null ? used : GraphName.of(analyze.graph())));
            return new Execution(database, new SteppedStatement(graph, budget, analysis(graph), null));
        } else if (syntax instanceof TableStatement.Analyze) {
            OpenGraph tables = graphs.enter(GraphName.TABLES);
            return new Execution(database, new SteppedStatement(tables, budget, analysis(tables), null));
        } else if (syntax instanceof Statement.CreateGraph create) {
            graphs.create(GraphName.of(create.graph()), create.ifNotExists());
        } else if (syntax instanceof Statement.DropGraph drop) {
            graphs.drop(GraphName.of(drop.graph()), drop.ifExists());
        } else {
            throw syntax.at().error(ErrorCode.SEMANTIC_ERROR, "Pergola cannot run this kind of statement yet.");
        }
        return Outputs.Ready.NOTHING;
    }

    /** Samples the graph on this thread, so that the writer only has to store the outcome. */
    private static SteppedWrite.Starter analysis(OpenGraph graph) {
        try (Snapshot snapshot = graph.store().acquire()) {
            GraphStatistics sample = snapshot.sample();
            return store -> () -> {
                store.storeStatistics(sample);
                return true;
            };
        } catch (RuntimeException | Error thrown) {
            graph.leave();
            throw thrown;
        }
    }

    private static SteppedWrite.Starter building(Database database, Statement.CreateIndex statement) {
        IndexRequest request = new IndexRequest(
                statement.index().text(),
                statement.kind(),
                nameOf(statement.label()),
                statement.properties().stream().map(SchemaStatements::nameOf).toList(),
                statement.unique(),
                statement.search());
        return building(database, request);
    }

    static SteppedWrite.Starter building(Database database, IndexRequest request) {
        return store ->
                new Building(store.createIndex(request, database.folder().scratch()));
    }

    private static IndexRequest.Name nameOf(Name name) {
        return new IndexRequest.Name(name.text(), name.quoted());
    }

    private record Building(IndexBuild build) implements SteppedWrite {
        @Override
        public boolean step() {
            return build.step();
        }

        @Override
        public void abandon(CodedException reason) {
            build.abandon(reason);
        }
    }
}
