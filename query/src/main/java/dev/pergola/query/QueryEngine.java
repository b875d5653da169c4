package dev.pergola.query;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.pergola.query.budget.Budget;
import dev.pergola.query.budget.MemoryPool;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.define.Definitions;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.syntax.ParsedStatement;
import dev.pergola.query.syntax.QueryParser;
import dev.pergola.query.syntax.Statement;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.GraphWriter;
import dev.pergola.storage.access.TableWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Parses, plans and starts statements, and caches the first two. Thread-safe; one serves all graphs of a database. */
public final class QueryEngine {
    /** Roughly what the syntax tree and the plans of a text hold. */
    private static final int BYTES_PER_CHAR = 200;

    private static final int BYTES_PER_SHAPE_CHAR = 20;
    private static final int BYTES_PER_TEXT = 2048;
    private static final long CACHE_BYTES =
            Math.min(64L << 20, Runtime.getRuntime().maxMemory() / 32);

    private final MemoryPool pool;
    private final @Nullable Path scratchFolder;
    private final Cache<String, List<CachedStatement>> texts = Caffeine.newBuilder()
            .maximumWeight(CACHE_BYTES)
            .<String, List<CachedStatement>>weigher(
                    (text, statements) -> BYTES_PER_TEXT + BYTES_PER_CHAR * text.length())
            .executor(Runnable::run)
            .build();

    private final Cache<Object, CachedStatement> shapes = Caffeine.newBuilder()
            .maximumWeight(CACHE_BYTES)
            .<Object, CachedStatement>weigher((shape, statement) ->
                    BYTES_PER_TEXT + BYTES_PER_SHAPE_CHAR * statement.text().length())
            .executor(Runnable::run)
            .build();

    /** An engine whose statements fail if they do not fit in their memory. */
    public QueryEngine(MemoryPool pool) {
        this(pool, null);
    }

    /** Sorts and groups that do not fit in memory go on in a file in the folder, which is created if it is needed. */
    public QueryEngine(MemoryPool pool, @Nullable Path scratchFolder) {
        this.scratchFolder = scratchFolder;
        this.pool = pool;
    }

    /** The statements of a text, in order. */
    public List<CachedStatement> parse(String text) {
        List<CachedStatement> statements = texts.getIfPresent(text);
        if (statements == null) {
            statements =
                    QueryParser.parse(text).stream().map(CachedStatement::new).toList();
            texts.put(text, statements);
        }
        return statements;
    }

    /** A statement that has no text. Equal shapes share it, so a shape must be immutable, and hold no values. */
    public <S> CachedStatement compile(S shape, Function<S, Statement> syntaxOf) {
        CachedStatement statement = shapes.getIfPresent(shape);
        if (statement == null) {
            statement = new CachedStatement(new ParsedStatement(syntaxOf.apply(shape), shape.toString()));
            shapes.put(shape, statement);
        }
        return statement;
    }

    /** The plan of a query or an {@code EXPLAIN} for this graph. For a write, pass the transaction's reader. */
    public Plan plan(CachedStatement statement, GraphReader graph) {
        return plan(statement, graph, OtherGraphs.NONE);
    }

    /** The same for SQL, which runs on the tables. */
    public Plan plan(CachedStatement statement, GraphReader tables, OtherGraphs others) {
        return statement.planFor(tables, others);
    }

    /** Starts the plan that was just made for these same graphs. Pass the transaction if one of them is its reader. */
    public QueryRun start(
            Plan plan,
            GraphReader tables,
            OtherGraphs others,
            @Nullable GraphWriter transaction,
            Map<String, ?> parameters,
            Budget budget) {
        return plan.start(tables, others, transaction, parameters, new Meter(budget, pool, scratchFolder));
    }

    /** Starts a plan that does not write. Throws if a parameter is missing or does not fit. */
    public QueryRun start(Plan plan, GraphReader graph, Map<String, ?> parameters, Budget budget) {
        return start(fitted(plan, graph), graph, OtherGraphs.NONE, null, parameters, budget);
    }

    /** Starts a plan in a transaction. If the run fails, the transaction holds part of its changes: do not commit it. */
    public QueryRun start(Plan plan, GraphWriter transaction, Map<String, ?> parameters, Budget budget) {
        return start(plan, transaction.reader(), transaction, parameters, budget);
    }

    /** The same on an earlier reader of the transaction, which has all its names. The plan's searches see only that. */
    public QueryRun start(
            Plan plan, GraphReader graph, GraphWriter transaction, Map<String, ?> parameters, Budget budget) {
        return start(fitted(plan, graph), graph, OtherGraphs.NONE, transaction, parameters, budget);
    }

    /** Starts a change to the tables' definitions that was worked out on the transaction's reader. It gives no rows. */
    public QueryRun start(Definitions change, TableWriter transaction, Budget budget) {
        Meter meter = new Meter(budget, pool);
        Execution run = new Execution(transaction.reader(), transaction, new Object[0], meter);
        return new QueryRun(change.start(transaction, meter), new int[0], run);
    }

    /** Starts a batch of weighted searches. If the graph is a transaction's reader, pass that transaction too. */
    public QueryRun start(RouteQuery routes, GraphReader graph, @Nullable GraphWriter transaction, Budget budget) {
        Execution run = new Execution(graph, transaction, new Object[0], new Meter(budget, pool));
        int[] slots = IntStream.range(0, RouteQuery.COLUMNS.size()).toArray();
        return new QueryRun(new RouteRows(routes, run), slots, run);
    }

    /** A plan made for another version of the graph may not be right for this one. */
    private static Plan fitted(Plan plan, GraphReader graph) {
        return plan.holdsFor(graph, OtherGraphs.NONE) ? plan : plan.statement().planFor(graph, OtherGraphs.NONE);
    }
}
