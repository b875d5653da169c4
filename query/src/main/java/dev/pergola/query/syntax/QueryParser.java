package dev.pergola.query.syntax;

import dev.pergola.query.syntax.GrammarParser.AnalyzeGraphContext;
import dev.pergola.query.syntax.GrammarParser.CommitContext;
import dev.pergola.query.syntax.GrammarParser.CreateGraphContext;
import dev.pergola.query.syntax.GrammarParser.CreateIndexContext;
import dev.pergola.query.syntax.GrammarParser.DescribeGraphContext;
import dev.pergola.query.syntax.GrammarParser.DropGraphContext;
import dev.pergola.query.syntax.GrammarParser.DropIndexContext;
import dev.pergola.query.syntax.GrammarParser.ExplainContext;
import dev.pergola.query.syntax.GrammarParser.RunContext;
import dev.pergola.query.syntax.GrammarParser.SetGraphContext;
import dev.pergola.query.syntax.GrammarParser.ShowContext;
import dev.pergola.query.syntax.GrammarParser.StartTransactionContext;
import dev.pergola.query.syntax.GrammarParser.StatementContext;
import dev.pergola.query.syntax.GrammarParser.UseContext;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.SearchOptions;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Turns query text into syntax trees, in linear time. Safe on any thread. */
public final class QueryParser {
    /** The longest text, in bytes of UTF-8. */
    public static final int MAX_TEXT_BYTES = 1 << 20;

    /** The most levels of brackets and CASE, and also of prefix and suffix operators applied one to another. */
    public static final int MAX_NESTING = 200;

    private final Tokens tokens;
    private final QueryBuilder queries;

    private QueryParser(Tokens tokens) {
        this.tokens = tokens;
        this.queries = new QueryBuilder(tokens);
    }

    /**
     * The statements of a text, in order. There are none if it holds only comments and semicolons.
     *
     * @throws CodedException {@code syntax_error} or {@code limit_exceeded}
     */
    public static List<ParsedStatement> parse(String text) {
        if (text.length() > MAX_TEXT_BYTES || text.getBytes(StandardCharsets.UTF_8).length > MAX_TEXT_BYTES) {
            throw new CodedException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "the query text is longer than 1 MiB. Pass the data as a parameter, or import it from a file.");
        }
        return new QueryParser(new Tokens(text)).statements();
    }

    private List<ParsedStatement> statements() {
        List<ParsedStatement> statements = new ArrayList<>();
        StrictParser parser = new StrictParser(tokens);
        for (StatementContext node : parser.script().statement()) {
            statements.add(new ParsedStatement(statement(node), tokens.textOf(node), parser.deepest()));
        }
        return List.copyOf(statements);
    }

    private Clause.Sql sql(GrammarParser.SqlContext node) {
        return node.select() != null
                ? new SelectBuilder(tokens).select(node.select())
                : new RowChangeBuilder(tokens).build(node.rowChange());
    }

    private Statement statement(StatementContext node) {
        Position at = tokens.at(node);
        if (node instanceof RunContext run) {
            return new Statement.Run(null, queries.query(run.query()), at);
        } else if (node instanceof GrammarParser.RunSqlContext sql) {
            Statement.Run run = new Statement.Run(null, Query.of(sql(sql.sql())), at);
            return sql.EXPLAIN() == null
                    ? run
                    : new Statement.Explain(sql.ANALYZE() != null, sql.COLUMNS() != null, run, at);
        } else if (node instanceof GrammarParser.MappingContext mapping) {
            return new MappingBuilder(tokens).statement(mapping.mappingStatement());
        } else if (node instanceof UseContext use) {
            Name graph = tokens.name(use.name());
            return use.query() == null
                    ? new Statement.Use(graph, at)
                    : new Statement.Run(graph, queries.query(use.query()), at);
        } else if (node instanceof GrammarParser.OnTablesContext onTables) {
            return new TableBuilder(tokens).build(onTables.tableStatement());
        } else if (node instanceof SetGraphContext use) {
            return new Statement.Use(tokens.name(use.name()), at);
        } else if (node instanceof ExplainContext explain) {
            Statement.Run run =
                    new Statement.Run(tokens.optionalName(explain.name()), queries.query(explain.query()), at);
            return new Statement.Explain(explain.ANALYZE() != null, explain.COLUMNS() != null, run, at);
        } else if (node instanceof CreateGraphContext create) {
            return new Statement.CreateGraph(tokens.name(create.name()), create.ifNotExists() != null, at);
        } else if (node instanceof CreateIndexContext create) {
            List<Name> properties = tokens.names(create.nameList().name());
            SearchOptions search =
                    SearchIndexBuilder.build(tokens, create.indexSort(), create.indexOptions(), properties.size());
            if (search != null && create.EDGE() != null) {
                throw tokens.error(
                        create.EDGE().getSymbol(), "a FULLTEXT or VECTOR index is on vertices, or on a table.");
            }
            return new Statement.CreateIndex(
                    tokens.name(create.index),
                    SearchIndexBuilder.isUnique(create.indexSort()),
                    create.ifNotExists() != null,
                    create.EDGE() != null ? ElementKind.EDGE : ElementKind.VERTEX,
                    tokens.name(create.label),
                    properties,
                    search,
                    at);
        } else if (node instanceof DropGraphContext drop) {
            return new Statement.DropGraph(
                    tokens.name(drop.name()),
                    drop.ifExists() != null,
                    drop.PROPERTY() != null,
                    drop.cascade() != null && drop.cascade().CASCADE() != null,
                    at);
        } else if (node instanceof DropIndexContext drop) {
            return new Statement.DropIndex(tokens.name(drop.name()), drop.ifExists() != null, at);
        } else if (node instanceof DescribeGraphContext describe) {
            return new Statement.DescribeGraph(tokens.optionalName(describe.name()), at);
        } else if (node instanceof AnalyzeGraphContext analyze) {
            return new Statement.AnalyzeGraph(tokens.optionalName(analyze.name()), at);
        } else if (node instanceof ShowContext show) {
            return new Statement.Show(Statement.Listing.valueOf(Tokens.keyword(show.listing.getType())), at);
        } else if (node instanceof StartTransactionContext start) {
            return new Statement.StartTransaction(start.ONLY() != null, at);
        }
        return node instanceof CommitContext ? new Statement.Commit(at) : new Statement.Rollback(at);
    }
}
