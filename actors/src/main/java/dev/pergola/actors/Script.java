package dev.pergola.actors;

import dev.pergola.query.CachedStatement;
import dev.pergola.query.budget.Budget;
import dev.pergola.query.budget.Counters;
import dev.pergola.query.syntax.Clause;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Query;
import dev.pergola.query.syntax.Statement;
import dev.pergola.query.syntax.TableStatement;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ChangeCounts;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A text's statements, and the graph that they use. It is parsed whole before any of it runs. Serves one call at a time. */
public final class Script implements Agenda {
    /** A text of this length parses in about the time that handing it to another thread would take. */
    private static final int SHORT_TEXT = 1024;

    private final Conversation conversation;
    private final Database database;
    private final String text;
    private final Map<String, ?> parameters;
    private final CallOptions options;
    private @Nullable List<CachedStatement> statements;
    private boolean admitted;
    private @Nullable Allowance allowance;
    private boolean wantsEveryResult;
    private int lastWithRows = -1;
    private int started = -1;
    private @Nullable GraphName used;
    private @Nullable TransactionBlock block;

    /** What the statement that was last started runs on, if that outlasts the call. */
    private @Nullable Pin pin;

    Script(Conversation conversation, String text, Map<String, ?> parameters, CallOptions options) {
        this.conversation = conversation;
        this.database = conversation.database();
        this.text = text;
        this.parameters = parameters;
        this.options = options;
        this.used = conversation.graphFor(options);
        this.pin = conversation.pin();
    }

    /** A call that runs all the statements. */
    public Call whole(Delivery delivery) {
        return new Call(this, 0, true, delivery);
    }

    /** A call that streams one statement. Run them in order. */
    public Call statement(int position) {
        wantsEveryResult = true;
        allowance = null;
        return new Call(this, position, false, Delivery.STREAM);
    }

    /** Parses the text, if it has not been parsed. */
    @Override
    public int size() {
        return statements().size();
    }

    @Override
    public boolean startsQuickly() {
        try {
            return text.length() <= SHORT_TEXT
                    && options.requestId() == null
                    && size() > 0
                    && !awaitsAdmission()
                    && syntax(0) instanceof Statement.Run
                    && database.graphs().isOpen(graphOf(syntax(0)));
        } catch (RuntimeException | Error thrown) {
            // Starting the statement fails in the same way, and reports it.
            return true;
        }
    }

    @Override
    public Outputs start(int position, Delivery delivery) {
        if (block != null && block.holds(position)) {
            return new Outputs.Ready(block.take(position));
        }
        started = position;
        block = null;
        pin = conversation.pin();
        conversation.checkOpen();
        if (position >= size()) {
            return Outputs.Ready.NOTHING;
        } else if (awaitsAdmission()) {
            new ReadOnlyAccess(database, options.budget()).admit(statements(), used, () -> budgetAt(position));
            admitted = true;
        }
        Budget budget = budgetAt(position);
        if (options.requestId() != null) {
            return startAsOneRequest(options.requestId(), budget);
        }
        Statement syntax = syntax(position);
        Outputs alone = pin == null ? TableStatements.startAlone(syntax, database, used, budget) : null;
        if (alone != null) {
            return alone;
        }
        GraphName graph = graphOf(syntax);
        Task task = taskAt(position, delivery, () -> Objects.requireNonNull(graph));
        if (task != null) {
            return conversation.start(task, graph, null, budget);
        } else if (syntax instanceof Statement.StartTransaction start) {
            return startTransaction(position, start, budget);
        } else if (endsTransaction(syntax)) {
            return endTransaction(syntax);
        } else if (pin == null && syntax.writes()) {
            return SchemaStatements.start(database, syntax, used, budget);
        } else if (pin != null) {
            pin.checkAlive();
        }
        return new Outputs.Ready(runWithoutGraph(syntax));
    }

    @Override
    public boolean returnsRowsAfter(int position) {
        if (lastWithRows < 0) {
            lastWithRows = size() - 1;
            while (lastWithRows > 0
                    && !returnsRows(statements().get(lastWithRows).syntax())) {
                lastWithRows--;
            }
        }
        return position < lastWithRows;
    }

    @Override
    public boolean isCommitted(int position) {
        return block != null && block.holds(position);
    }

    /** Rolls back the transaction that the statement was in. In a text of several statements, adds which one failed. */
    @Override
    public CodedException failed(CodedException error, int position) {
        boolean refused = error.code() == ErrorCode.FORBIDDEN;
        if (started >= 0 && started != position) {
            // It was cancelled between two statements.
            block = null;
            pin = conversation.pin();
        }
        if (pin != null) {
            pin.callFailed();
            if (statements != null
                    && !refused
                    && conversation.kind() == Conversation.Kind.SESSION
                    && endAfter(position) >= 0) {
                // The statement that would have ended it is not run.
                conversation.takeTransaction();
            }
        }
        if (refused || statements == null || statements.size() <= 1) {
            return error;
        }
        int failed = block == null ? position : block.failedPosition();
        String effect = position == 0 ? "" : "; those before it are done";
        if (error.code() == ErrorCode.COMMIT_OUTCOME_UNKNOWN) {
            effect = "";
        } else if (block != null || pin instanceof OpenTransaction) {
            effect = ", and its transaction was rolled back";
        }
        String place = "Statement " + (failed + 1) + " of " + statements.size() + " failed" + effect + ". ";
        // Sending the text again would repeat what its earlier statements have written.
        boolean wrote = statements.subList(0, position).stream()
                .anyMatch(earlier -> earlier.syntax().writes());
        return new CodedException(
                error.code(),
                place + error.getMessage() + (allowance == null ? "" : allowance.remarkOn(error)),
                error,
                error.retryable() && !wrote);
    }

    Statement syntax(int position) {
        return TableStatements.resolved(statements().get(position).syntax(), database, used);
    }

    /** The statement as a task of a transaction whose rows are held, or null if it reads no graph. */
    @Nullable
    Task heldTaskAt(int position, Supplier<GraphName> host) {
        return taskAt(position, !wantsEveryResult && returnsRowsAfter(position) ? Delivery.DROP : Delivery.HOLD, host);
    }

    /** The graph that the statement names, or else the one in use. SQL runs on the tables, but can read them from any pin. */
    @Nullable
    GraphName graphOf(Statement syntax) {
        Name own = null;
        if (TableStatements.covers(syntax)) {
            return GraphName.TABLES;
        } else if (isSql(syntax)) {
            GraphName pinned = pin == null || syntax.writes() ? null : pin.keyspace();
            return pinned == null ? GraphName.TABLES : pinned;
        } else if (syntax instanceof Statement.Run run) {
            own = run.graph();
        } else if (syntax instanceof Statement.Explain explain) {
            own = explain.run().graph();
        } else if (syntax instanceof Statement.DescribeGraph describe) {
            own = describe.graph();
        }
        return own == null ? used : GraphName.of(own);
    }

    /** Runs {@code USE} or {@code SHOW GRAPHS}. Any other statement that is no task has no place in a transaction. */
    Output runWithoutGraph(Statement syntax) {
        if (syntax instanceof Statement.Use use) {
            used = database.graphs().resolve(GraphName.of(use.graph()));
            conversation.use(used);
            return Output.NOTHING;
        } else if (syntax instanceof Statement.Show) {
            return Listing.graphs(database.graphs().names());
        }
        throw misplaced(
                syntax,
                options.requestId() == null
                        ? "This statement cannot be part of a transaction or a read session. Run it outside."
                        : "A text with a request ID is one transaction, which this statement cannot be part of."
                                + " Send it without a request ID.");
    }

    static boolean isSql(Statement syntax) {
        return (syntax instanceof Statement.Explain explain ? explain.run() : syntax) instanceof Statement.Run run
                && run.query().sql() != null;
    }

    static boolean endsTransaction(Statement syntax) {
        return syntax instanceof Statement.Commit || syntax instanceof Statement.Rollback;
    }

    static CodedException misplaced(Statement syntax, String problem) {
        return syntax.at().error(ErrorCode.INVALID_TRANSACTION_STATE, problem);
    }

    private @Nullable Task taskAt(int position, Delivery delivery, Supplier<GraphName> host) {
        GraphName current = used;
        Statement syntax = syntax(position);
        Task task = taskWithin(options.budget(), position, syntax, current, delivery, host);
        return task == null || allowance == null || task instanceof Listing
                ? task
                : allowance.charged(
                        position,
                        task,
                        left -> Objects.requireNonNull(taskWithin(left, position, syntax, current, delivery, host)));
    }

    private @Nullable Task taskWithin(
            Budget budget,
            int position,
            Statement syntax,
            @Nullable GraphName current,
            Delivery delivery,
            Supplier<GraphName> host) {
        CachedStatement statement = statements().get(position);
        if (syntax instanceof Statement.Run || syntax instanceof Statement.Explain) {
            Request request = new Request(statement, parameters, budget, delivery, options.readOnly());
            return isSql(syntax) ? new SqlRequest(request, database.graphs(), host, current) : request;
        }
        if (syntax instanceof TableStatement.CreateTableAs create) {
            CachedStatement insert = statement.derived(create.insert());
            Request fill = new Request(insert, parameters, budget, delivery, options.readOnly());
            return TableStatements.createAndFill(create, new SqlRequest(fill, database.graphs(), host, current));
        }
        return TableStatements.covers(syntax)
                ? TableStatements.taskOf(syntax, database.graphs(), current, budget)
                : Listing.of(
                        syntax,
                        () -> database.graphs()
                                .resolveForReading(graphOf(syntax))
                                .text(),
                        current == null ? () -> TableStatements.indexes(database.graphs()) : List::of);
    }

    private Outputs startAsOneRequest(String requestId, Budget budget) {
        if (pin != null) {
            throw Failures.requestIdInTransaction();
        }
        block = new TransactionBlock(this, 0, size() - 1);
        return block.start(database, RequestId.of(requestId, List.of(text, parameters)), budget);
    }

    private Outputs startTransaction(int position, Statement.StartTransaction start, Budget budget) {
        int end = endAfter(position);
        if (pin != null) {
            throw misplaced(start, "A transaction or read session is already open, and they do not nest.");
        } else if (end >= 0) {
            block = new TransactionBlock(this, position, end);
            return block.start(database, null, budget);
        } else if (conversation.kind() != Conversation.Kind.SESSION) {
            throw TransactionBlock.leftOpen(start);
        }
        conversation.startTransaction(start.readOnly() || options.readOnly());
        return Outputs.Ready.NOTHING;
    }

    private Outputs endTransaction(Statement syntax) {
        if (conversation.kind() == Conversation.Kind.PINNED) {
            throw misplaced(syntax, "A statement cannot end a transaction or read session that Java code opened.");
        }
        OpenTransaction transaction = conversation.takeTransaction();
        if (syntax instanceof Statement.Commit) {
            if (transaction == null) {
                throw misplaced(syntax, "There is no transaction to commit. Begin one with START TRANSACTION.");
            }
            return transaction.commit(options.budget());
        } else if (transaction == null) {
            List<String> warnings = List.of(syntax.at() + ": There is no transaction to roll back.");
            return new Outputs.Ready(Output.of(new Outcome(ChangeCounts.NONE, warnings, Counters.NONE, 0)));
        }
        transaction.rollBack();
        return Outputs.Ready.NOTHING;
    }

    /** The position of the first {@code COMMIT} or {@code ROLLBACK} after this one, or -1. */
    private int endAfter(int position) {
        for (int later = position + 1; later < size(); later++) {
            if (endsTransaction(statements().get(later).syntax())) {
                return later;
            }
        }
        return -1;
    }

    private List<CachedStatement> statements() {
        if (statements == null) {
            try {
                statements = database.engine().parse(text);
            } catch (RuntimeException | Error thrown) {
                if (pin != null) {
                    pin.callFailed();
                }
                throw thrown;
            }
        }
        return statements;
    }

    private boolean awaitsAdmission() {
        return options.readOnly() && !admitted && !ReadOnlyAccess.isDecidedAtItsStart(statements());
    }

    /** The budget of a statement that starts now. */
    private Budget budgetAt(int position) {
        if (allowance == null && options.ceiling() != null && size() > 1) {
            allowance = new Allowance(options.budget(), options.ceiling());
        }
        return allowance == null ? options.budget() : allowance.budgetAt(position);
    }

    private static boolean returnsRows(Statement statement) {
        if (statement instanceof Statement.Run run) {
            List<Query.Stage> stages = run.query().stages();
            return stages.get(stages.size() - 1).first().clauses().stream()
                    .anyMatch(clause ->
                            clause instanceof Clause.Return || (clause instanceof Clause.Sql sql && sql.returnsRows()));
        }
        return statement instanceof Statement.Explain
                || statement instanceof Statement.Show
                || statement instanceof TableStatement.Show
                || statement instanceof Statement.ShowMappings
                || statement instanceof Statement.DescribeGraph;
    }
}
