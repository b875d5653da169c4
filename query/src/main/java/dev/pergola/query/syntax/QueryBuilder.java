package dev.pergola.query.syntax;

import static dev.pergola.query.syntax.ExpressionBuilder.built;
import static dev.pergola.query.syntax.ExpressionBuilder.builtList;
import static dev.pergola.query.syntax.GrammarParser.*;

import dev.pergola.query.syntax.Clause.Paging;
import dev.pergola.query.syntax.GrammarParser.InlineCallClauseContext;
import java.util.ArrayList;
import java.util.List;

/** Builds queries and their clauses from their parse trees. */
final class QueryBuilder {

    private final Tokens tokens;
    private final PatternBuilder patterns;

    QueryBuilder(Tokens tokens) {
        this.tokens = tokens;
        this.patterns = new PatternBuilder(tokens);
    }

    Query query(QueryContext node) {
        List<Query.Stage> stages = new ArrayList<>();
        for (StageContext stage : node.stage()) {
            Query.Block first = block(stage.block());
            List<Query.Combination> rest = new ArrayList<>();
            for (CombinationContext next : stage.combination()) {
                Query.SetOperator operator = Query.SetOperator.valueOf(Tokens.keyword(next.op.getType()));
                rest.add(new Query.Combination(operator, next.ALL() != null, block(next.block()), tokens.at(next)));
            }
            stages.add(new Query.Stage(first, List.copyOf(rest)));
        }
        return new Query(List.copyOf(stages));
    }

    Query subquery(SubqueryContext node) {
        return node.query() != null
                ? reading(node.query())
                : Query.of(patterns.match(false, node.graphPattern(), tokens.at(node)));
    }

    private Query reading(QueryContext node) {
        Query query = query(node);
        if (query.writes()) {
            throw tokens.error(node.start, "a subquery can only read.");
        }
        return query;
    }

    private Query.Block block(BlockContext node) {
        List<Clause> clauses = new ArrayList<>();
        for (ClauseContext clause : node.clause()) {
            int last = clauses.size() - 1;
            if (clause instanceof PagingClauseContext next
                    && last >= 0
                    && clauses.get(last) instanceof Clause.OrderAndPage page
                    && page.paging().limit() == null
                    && continues(page.paging(), next.paging())) {
                clauses.set(last, new Clause.OrderAndPage(extend(page.paging(), next.paging()), page.at()));
            } else {
                clauses.add(clause(clause));
            }
        }
        if (node.result() != null) {
            clauses.add(result(node.result()));
        }
        return new Query.Block(List.copyOf(clauses));
    }

    private Clause clause(ClauseContext node) {
        Position at = tokens.at(node);
        if (node instanceof MatchClauseContext match) {
            return patterns.match(match.OPTIONAL() != null, match.graphPattern(), at);
        } else if (node instanceof InsertClauseContext insert) {
            return new Clause.Insert(
                    insert.chain().stream().map(patterns::chainToCreate).toList(), at);
        } else if (node instanceof ForClauseContext loop) {
            Name counter = tokens.optionalName(loop.name(1));
            int counterStart = loop.ORDINALITY() != null ? 1 : 0;
            return new Clause.For(tokens.name(loop.name(0)), built(loop.expression()), counter, counterStart, at);
        } else if (node instanceof FilterClauseContext filter) {
            return new Clause.Filter(built(filter.expression()), at);
        } else if (node instanceof LetClauseContext let) {
            return new Clause.Let(let.binding().stream().map(this::binding).toList(), at);
        } else if (node instanceof PagingClauseContext page) {
            return new Clause.OrderAndPage(extend(Paging.NONE, page.paging()), at);
        } else if (node instanceof CallClauseContext call) {
            return call(call, at);
        } else if (node instanceof InlineCallClauseContext call) {
            List<Name> variables = call.LPAREN() == null ? null : tokens.names(call.name());
            return new Clause.InlineCall(call.OPTIONAL() != null, variables, reading(call.query()), at);
        } else if (node instanceof MergeClauseContext merge) {
            return merge(merge, at);
        } else if (node instanceof SetClauseContext set) {
            return new Clause.Update(set.setItem().stream().map(this::set).toList(), at);
        } else if (node instanceof RemoveClauseContext remove) {
            return new Clause.Update(
                    remove.removeItem().stream().map(this::remove).toList(), at);
        }
        DeleteClauseContext delete = (DeleteClauseContext) node;
        return new Clause.Delete(delete.DETACH() != null, builtList(delete.expressions()), at);
    }

    private Clause.Binding binding(BindingContext node) {
        return new Clause.Binding(tokens.name(node.name()), built(node.expression()));
    }

    List<Clause.Argument> arguments(List<GrammarParser.ArgumentContext> nodes) {
        return nodes.stream()
                .map(item -> new Clause.Argument(tokens.optionalName(item.variable()), built(item.expression())))
                .toList();
    }

    private Clause call(CallClauseContext node, Position at) {
        List<YieldItemContext> items =
                node.yields() == null ? List.of() : node.yields().yieldItem();
        List<Clause.Yield> yields = items.stream()
                .map(item -> new Clause.Yield(tokens.name(item.name(0)), tokens.optionalName(item.name(1))))
                .toList();
        return new Clause.Call(tokens.name(node.name()), arguments(node.argument()), yields, at);
    }

    private Clause merge(MergeClauseContext node, Position at) {
        List<Change> onCreate = new ArrayList<>();
        List<Change> onMatch = new ArrayList<>();
        for (MergeActionContext action : node.mergeAction()) {
            for (SetItemContext item : action.setItem()) {
                (action.CREATE() != null ? onCreate : onMatch).add(set(item));
            }
        }
        return new Clause.Merge(patterns.chainToCreate(node.chain()), List.copyOf(onCreate), List.copyOf(onMatch), at);
    }

    private Change set(SetItemContext node) {
        Name variable = tokens.name(node.name(0));
        if (node.labelList() != null) {
            return new Change.AddLabels(variable, tokens.names(node.labelList().name()));
        }
        return node.DOT() != null
                ? new Change.SetProperty(variable, tokens.name(node.name(1)), built(node.expression()))
                : new Change.SetProperties(variable, built(node.expression()), node.EQ() != null);
    }

    private Change remove(RemoveItemContext node) {
        Name variable = tokens.name(node.name(0));
        return node.DOT() != null
                ? new Change.RemoveProperty(variable, tokens.name(node.name(1)))
                : new Change.RemoveLabels(
                        variable, tokens.names(node.labelList().name()));
    }

    private Clause result(ResultContext node) {
        List<Clause.Column> columns = new ArrayList<>();
        for (ColumnContext column : node.column()) {
            ExpressionContext value = column.expression();
            columns.add(new Clause.Column(built(value), tokens.optionalName(column.name()), tokens.textOf(value)));
        }
        Paging paging = Paging.NONE;
        for (PagingContext part : node.paging()) {
            if (!continues(paging, part)) {
                throw tokens.error(part.start, "RETURN ends with ORDER BY, then OFFSET and LIMIT, each at most once.");
            }
            paging = extend(paging, part);
        }
        return new Clause.Return(
                node.DISTINCT() != null,
                node.STAR() != null,
                List.copyOf(columns),
                builtList(node.expressions()),
                node.LPAREN() != null,
                paging,
                tokens.at(node));
    }

    static boolean continues(Paging paging, PagingContext part) {
        return switch (part.start.getType()) {
            case ORDER -> paging.orderBy().isEmpty() && paging.offset() == null && paging.limit() == null;
            case LIMIT -> paging.limit() == null;
            default -> paging.offset() == null;
        };
    }

    Paging extend(Paging paging, PagingContext part) {
        return switch (part.start.getType()) {
            case ORDER -> new Paging(sortKeys(part.sortKey()), null, null);
            case LIMIT -> new Paging(paging.orderBy(), paging.offset(), built(part.expression()));
            default -> new Paging(paging.orderBy(), built(part.expression()), paging.limit());
        };
    }

    List<Clause.SortKey> sortKeys(List<SortKeyContext> nodes) {
        List<Clause.SortKey> keys = new ArrayList<>();
        for (SortKeyContext key : nodes) {
            boolean descending = key.DESC() != null || key.DESCENDING() != null;
            boolean nullsFirst = key.NULLS() == null ? descending : key.FIRST() != null;
            keys.add(new Clause.SortKey(sortValue(key.expression()), descending, nullsFirst));
        }
        return List.copyOf(keys);
    }

    /** Sorting by a constant text would do nothing, so here {@code "..."} on its own is a name. */
    private Expression sortValue(ExpressionContext node) {
        boolean name = node.start.getType() == DOUBLE_QUOTED && node.start.equals(node.stop);
        return name ? new Expression.Variable(tokens.name(node)) : built(node);
    }
}
