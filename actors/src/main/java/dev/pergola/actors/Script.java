package dev.pergola.actors;

import dev.pergola.query.CachedStatement;
import dev.pergola.query.budget.Budget;
import dev.pergola.query.syntax.Clause;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Query;
import dev.pergola.query.syntax.Statement;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A text's statements, and the graph that they use. It is parsed whole before any of it runs. Serves one call at a time. */
public final class Script {
    /** A text of this length parses in about the time that handing it to another thread would take. */
    private static final int SHORT_TEXT = 1024;

    private final Database database;
    private final String text;
    private final Map<String, ?> parameters;
    private final Budget budget;
    private @Nullable List<CachedStatement> statements;
    private int lastWithRows = -1;
    private @Nullable GraphName used;

    /** A null graph means the default one. */
    public Script(Database database, String text, Map<String, ?> parameters, @Nullable String graph, Budget budget) {
        this.database = database;
        this.text = text;
        this.parameters = parameters;
        this.budget = budget;
        this.used = graph == null ? null : new GraphName(graph, false);
    }

    /** A call that runs all the statements. */
    public Call whole(Delivery delivery) {
        return new Call(this, 0, true, delivery);
    }

    /** A call that streams one statement. Run them in order. */
    public Call statement(int position) {
        return new Call(this, position, false, Delivery.STREAM);
    }

    /** Parses the text, if it has not been parsed. */
    public int size() {
        return statements().size();
    }

    /** Whether starting the first statement needs no long parse and nothing from the disk. */
    boolean startsQuickly() {
        try {
            return text.length() <= SHORT_TEXT
                    && size() > 0
                    && statements().get(0).syntax() instanceof Statement.Run run
                    && database.graphs().isOpen(graphOf(run));
        } catch (RuntimeException | Error thrown) {
            // Starting the statement fails in the same way, and reports it.
            return true;
        }
    }

    /** Returns null for a statement that is done by then. */
    @Nullable
    Execution start(int position, Delivery delivery) {
        database.checkOpen();
        if (position >= size()) {
            return null;
        }
        CachedStatement statement = statements().get(position);
        Statement syntax = statement.syntax();
        Graphs graphs = database.graphs();
        if (syntax instanceof Statement.Run run) {
            return query(run, new Request(statement, parameters, budget, delivery));
        } else if (syntax instanceof Statement.Explain explain) {
            return query(explain.run(), new Request(statement, parameters, budget, delivery));
        } else if (syntax instanceof Statement.CreateIndex index) {
            return new Execution(database, new IndexCreation(graphs.enterOrCreateFirst(used), index, budget));
        } else if (syntax instanceof Statement.Use use) {
            used = graphs.resolve(nameOf(use.graph()));
        } else if (syntax instanceof Statement.CreateGraph create) {
            graphs.create(nameOf(create.graph()), create.ifNotExists());
        } else {
            throw syntax.at().error(ErrorCode.SEMANTIC_ERROR, "Pergola cannot run this kind of statement yet.");
        }
        return null;
    }

    /** Whether a later statement is sure to return rows, so that those of this one will not be wanted. */
    boolean returnsRowsAfter(int position) {
        if (lastWithRows < 0) {
            lastWithRows = size() - 1;
            while (lastWithRows > 0
                    && !returnsRows(statements().get(lastWithRows).syntax())) {
                lastWithRows--;
            }
        }
        return position < lastWithRows;
    }

    /** In a text of several statements, adds which one failed. */
    CodedException locate(CodedException error, int position) {
        if (statements == null || statements.size() <= 1) {
            return error;
        }
        String done = position == 0 ? "" : "; those before it are done";
        String place = "Statement " + (position + 1) + " of " + statements.size() + " failed" + done + ". ";
        return new CodedException(error.code(), place + error.getMessage(), error);
    }

    private Execution query(Statement.Run run, Request request) {
        OpenGraph graph = database.graphs().enter(graphOf(run));
        try {
            return new Execution(
                    database,
                    request.statement().writes()
                            ? new Write(database.engine(), database.graphs(), graph, request)
                            : new Read(database.engine(), graph, request));
        } catch (RuntimeException | Error thrown) {
            graph.leave();
            throw thrown;
        }
    }

    private @Nullable GraphName graphOf(Statement.Run run) {
        Name own = run.graph();
        return own == null ? used : nameOf(own);
    }

    private List<CachedStatement> statements() {
        if (statements == null) {
            statements = database.engine().parse(text);
        }
        return statements;
    }

    private static GraphName nameOf(Name name) {
        return new GraphName(name.text(), name.quoted());
    }

    private static boolean returnsRows(Statement statement) {
        if (statement instanceof Statement.Run run) {
            List<Query.Stage> stages = run.query().stages();
            return stages.get(stages.size() - 1).first().clauses().stream().anyMatch(Clause.Return.class::isInstance);
        }
        return statement instanceof Statement.Explain;
    }
}
