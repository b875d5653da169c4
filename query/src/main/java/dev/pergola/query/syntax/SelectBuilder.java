package dev.pergola.query.syntax;

import static dev.pergola.query.syntax.ExpressionBuilder.built;
import static dev.pergola.query.syntax.ExpressionBuilder.builtIfPresent;
import static dev.pergola.query.syntax.ExpressionBuilder.builtList;

import dev.pergola.query.syntax.Clause.Paging;
import dev.pergola.query.syntax.GrammarParser.AliasContext;
import dev.pergola.query.syntax.GrammarParser.FetchContext;
import dev.pergola.query.syntax.GrammarParser.GraphTableContext;
import dev.pergola.query.syntax.GrammarParser.JoinContext;
import dev.pergola.query.syntax.GrammarParser.JoinedContext;
import dev.pergola.query.syntax.GrammarParser.NameListContext;
import dev.pergola.query.syntax.GrammarParser.PagingContext;
import dev.pergola.query.syntax.GrammarParser.SelectBlockContext;
import dev.pergola.query.syntax.GrammarParser.SelectBodyContext;
import dev.pergola.query.syntax.GrammarParser.SelectCombinationContext;
import dev.pergola.query.syntax.GrammarParser.SelectContext;
import dev.pergola.query.syntax.GrammarParser.SelectItemContext;
import dev.pergola.query.syntax.GrammarParser.SelectItemsContext;
import dev.pergola.query.syntax.GrammarParser.SourceContext;
import dev.pergola.query.syntax.GrammarParser.SourcesContext;
import dev.pergola.query.syntax.GrammarParser.TableCallContext;
import dev.pergola.query.syntax.GrammarParser.ValuesRowContext;
import dev.pergola.query.syntax.Query.SetOperator;
import dev.pergola.query.syntax.SelectBody.Operand;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds a {@link Select} and its parts from their parse trees. */
final class SelectBuilder {
    private final Tokens tokens;
    private final QueryBuilder queries;

    SelectBuilder(Tokens tokens) {
        this.tokens = tokens;
        this.queries = new QueryBuilder(tokens);
    }

    Select select(SelectContext node) {
        List<Select.Common> with = node.common().stream()
                .map(common -> new Select.Common(
                        tokens.name(common.name()),
                        names(common.nameList()),
                        select(common.subselect().select())))
                .toList();
        return new Select(with, node.RECURSIVE() != null, combination(node), paging(node), tokens.at(node));
    }

    List<Select.Item> items(SelectItemsContext node) {
        return node.selectItem().stream().map(this::item).toList();
    }

    List<Source> sources(@Nullable SourcesContext node) {
        return node == null
                ? List.of()
                : node.joined().stream().map(this::joined).toList();
    }

    @Nullable
    Name alias(@Nullable AliasContext node) {
        return node == null ? null : tokens.name(node.stop);
    }

    private SelectBody combination(SelectContext node) {
        List<List<Operand>> runs = new ArrayList<>();
        runs.add(new ArrayList<>(
                List.of(new Operand(SetOperator.UNION, true, body(node.selectBody()), tokens.at(node)))));
        for (SelectCombinationContext next : node.selectCombination()) {
            SetOperator operator = SetOperator.valueOf(Tokens.keyword(next.op.getType()));
            if (operator != SetOperator.INTERSECT) {
                runs.add(new ArrayList<>());
            }
            runs.get(runs.size() - 1)
                    .add(new Operand(operator, next.ALL() != null, body(next.selectBody()), tokens.at(next)));
        }
        return combined(runs.stream().map(SelectBuilder::combined).toList()).body();
    }

    /** Several operands as one, which takes the place of the first. */
    private static Operand combined(List<Operand> operands) {
        Operand first = operands.get(0);
        List<Operand> rest = List.copyOf(operands.subList(1, operands.size()));
        SelectBody body = rest.isEmpty() ? first.body() : new SelectBody.Combined(first.body(), rest, first.at());
        return new Operand(first.operator(), first.all(), body, first.at());
    }

    private Paging paging(SelectContext node) {
        Paging paging = Paging.NONE;
        for (PagingContext part : node.paging()) {
            if (!QueryBuilder.continues(paging, part)) {
                throw tokens.error(part.start, "SELECT ends with ORDER BY, then OFFSET and LIMIT, each at most once.");
            }
            paging = queries.extend(paging, part);
        }
        for (FetchContext fetch : node.fetch()) {
            if (paging.limit() != null) {
                throw tokens.error(fetch.start, "the query has a limit already. Keep LIMIT or FETCH, once.");
            }
            Expression count = fetch.count == null ? new Expression.Literal(1L, tokens.at(fetch)) : built(fetch.count);
            paging = new Paging(paging.orderBy(), paging.offset(), count);
        }
        return paging;
    }

    private SelectBody body(SelectBodyContext node) {
        if (node.subselect() != null) {
            return select(node.subselect().select());
        } else if (node.selectBlock() != null) {
            return block(node.selectBlock());
        }
        List<List<Expression>> rows = new ArrayList<>();
        for (ValuesRowContext row : node.valuesRow()) {
            List<Expression> values = builtList(row.expressions());
            if (!rows.isEmpty() && values.size() != rows.get(0).size()) {
                throw tokens.error(
                        row.start,
                        "this row has " + values.size() + " values, and the first has "
                                + rows.get(0).size() + ". Give each row as many.");
            }
            rows.add(values);
        }
        return new SelectBody.Values(List.copyOf(rows), tokens.at(node));
    }

    /** {@code HAVING} by itself makes one group of all rows, which is what {@code GROUP BY ()} asks for. */
    private SelectBody block(SelectBlockContext node) {
        boolean oneGroup = node.LPAREN() != null && node.having == null;
        return new SelectBody.Block(
                node.DISTINCT() != null,
                items(node.selectItems()),
                sources(node.sources()),
                node.where() == null ? null : built(node.where().expression()),
                builtList(node.expressions()),
                oneGroup ? new Expression.Literal(true, tokens.at(node)) : builtIfPresent(node.having),
                tokens.at(node));
    }

    private Select.Item item(SelectItemContext node) {
        return node.STAR() != null
                ? new Select.Item.All(
                        tokens.optionalName(node.table), tokens.at(node.STAR().getSymbol()))
                : new Select.Item.One(new Clause.Column(
                        built(node.expression()), alias(node.alias()), tokens.textOf(node.expression())));
    }

    private Source joined(JoinedContext node) {
        Source first = source(node.source());
        List<Source.Join> joins = node.join().stream().map(this::join).toList();
        return joins.isEmpty() ? first : new Source.Joined(first, joins, first.at());
    }

    private Source.Join join(JoinContext node) {
        return new Source.Join(
                node.joinKind() == null
                        ? Source.JoinKind.INNER
                        : Source.JoinKind.valueOf(
                                Tokens.keyword(node.joinKind().start.getType())),
                source(node.source()),
                builtIfPresent(node.expression()),
                names(node.nameList()),
                node.NATURAL() != null,
                tokens.at(node));
    }

    private Source source(SourceContext node) {
        Position at = tokens.at(node);
        Source source;
        if (node.joined() != null) {
            source = joined(node.joined());
        } else if (node.subselect() != null) {
            source = new Source.Derived(select(node.subselect().select()), node.LATERAL() != null, at);
        } else if (node.graphTable() != null) {
            source = graphTable(node.graphTable());
        } else if (node.tableCall() != null) {
            TableCallContext call = node.tableCall();
            source = new Source.Call(
                    tokens.optionalName(call.graph),
                    new Clause.Call(tokens.name(call.procedure), queries.arguments(call.argument()), List.of(), at),
                    at);
        } else {
            source = new Source.Named(tokens.name(node.name()), at);
        }
        Name alias = alias(node.alias());
        return alias == null ? source : new Source.Aliased(source, alias, names(node.nameList()), at);
    }

    private Source graphTable(GraphTableContext node) {
        Position at = tokens.at(node);
        return new Source.GraphTable(
                tokens.optionalName(node.name()),
                new PatternBuilder(tokens).match(false, node.graphPattern(), at),
                items(node.selectItems()),
                at);
    }

    List<Name> names(@Nullable NameListContext node) {
        return node == null ? List.of() : tokens.names(node.name());
    }
}
