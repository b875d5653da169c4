package dev.pergola.query.syntax;

import static dev.pergola.query.syntax.GrammarParser.*;

import dev.pergola.query.syntax.Expression.Connective;
import dev.pergola.query.syntax.Expression.Operator;
import dev.pergola.query.syntax.Expression.Relation;
import dev.pergola.query.syntax.Expression.Step;
import dev.pergola.query.syntax.Expression.SubqueryKind;
import dev.pergola.query.syntax.Expression.TextTest;
import dev.pergola.query.syntax.GrammarParser.VariableOrCallContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Builds each expression and term as the parser leaves it, so the ones inside it are always built already. */
final class ExpressionBuilder {
    /** From the loosest to the tightest. */
    private static final List<Connective> CONNECTIVES = List.of(Connective.OR, Connective.XOR, Connective.AND);

    private static final int[] CONNECTIVE_TOKENS = {OR, XOR, AND};

    private final Tokens tokens;

    ExpressionBuilder(Tokens tokens) {
        this.tokens = tokens;
    }

    static Expression built(ParseNode node) {
        return Objects.requireNonNull(node.built);
    }

    static @Nullable Expression builtIfPresent(@Nullable ParseNode node) {
        return node == null ? null : node.built;
    }

    static List<Expression> builtList(@Nullable ExpressionsContext node) {
        List<Expression> items = new ArrayList<>();
        if (node != null) {
            for (ExpressionContext item : node.expression()) {
                items.add(built(item));
            }
        }
        return List.copyOf(items);
    }

    static List<Expression.Entry> entries(Tokens tokens, @Nullable MapContext node) {
        List<Expression.Entry> entries = new ArrayList<>();
        if (node != null) {
            for (EntryContext entry : node.entry()) {
                entries.add(new Expression.Entry(tokens.name(entry.start), built(entry.expression())));
            }
        }
        return List.copyOf(entries);
    }

    Expression build(ExpressionContext node) {
        return logical(node.condition(), node.ops, 0);
    }

    /** Splits at the connective of one level. Connective i stands between operands i and i + 1. */
    private Expression logical(List<ConditionContext> operands, List<Token> connectives, int level) {
        if (connectives.isEmpty()) {
            return condition(operands.get(0));
        }
        List<Expression> parts = new ArrayList<>();
        int from = 0;
        for (int i = 0; i <= connectives.size(); i++) {
            if (i == connectives.size() || connectives.get(i).getType() == CONNECTIVE_TOKENS[level]) {
                parts.add(logical(operands.subList(from, i + 1), connectives.subList(from, i), level + 1));
                from = i + 1;
            }
        }
        return parts.size() == 1
                ? parts.get(0)
                : new Expression.Logical(CONNECTIVES.get(level), List.copyOf(parts), tokens.at(operands.get(0)));
    }

    private Expression condition(ConditionContext node) {
        Expression result = value(node.value());
        if (node.getChildCount() == 1) {
            return result;
        }
        ComparisonContext comparison = node.comparison();
        if (comparison != null) {
            Expression compared = comparison(result, comparison);
            boolean ofRow = node.value().term().rest != null;
            result = negatedIf(
                    comparison.start.getType() == NOT, ofRow ? RowComparisons.spelledOut(compared) : compared);
        }
        IsTestContext test = node.isTest();
        if (test != null) {
            result = negatedIf(test.NOT() != null, isTest(result, test));
        }
        List<TerminalNode> nots = node.NOT();
        for (int i = nots.size() - 1; i >= 0; i--) {
            result = new Expression.Not(result, tokens.at(nots.get(i).getSymbol()));
        }
        return result;
    }

    private static Expression negatedIf(boolean negated, Expression test) {
        return negated ? new Expression.Not(test, test.at()) : test;
    }

    private Expression comparison(Expression left, ComparisonContext node) {
        Position at = tokens.at(node);
        if (node instanceof RelationContext relation) {
            if (relation.all != null) {
                return quantified(left, relation, at);
            }
            Expression right = value(relation.value());
            return relation.EQ() != null
                            && right instanceof Expression.Function any
                            && any.name().equals("any")
                            && any.arguments().size() == 1
                    ? new Expression.In(left, any.arguments().get(0), at)
                    : new Expression.Comparison(left, relation(relation.op), right, at);
        } else if (node instanceof MembershipContext in) {
            Expression list = in.atom() == null
                    ? new Expression.ListOf(builtList(in.expressions()), at)
                    : arithmetic(withSuffixes(atom(in.atom()), in.suffix()), in.operation(), 0);
            if (list instanceof Expression.Subquery rows && rows.query().sql() != null) {
                list = new Expression.Subquery(SubqueryKind.LIST, rows.query(), rows.at());
            }
            return new Expression.In(left, list, at);
        } else if (node instanceof BetweenContext between) {
            return new Expression.Between(left, value(between.value(0)), value(between.value(1)), at);
        } else if (node instanceof LikeContext like) {
            Expression escape = like.ESCAPE() == null ? null : value(like.value(1));
            Expression pattern = value(like.value(0));
            return like.ILIKE() == null
                    ? new Expression.TextMatch(left, TextTest.LIKE, pattern, escape, at)
                    : new Expression.TextMatch(
                            lower(left), TextTest.LIKE, lower(pattern), escape == null ? null : lower(escape), at);
        } else if (node instanceof TextTestContext text) {
            return new Expression.TextMatch(left, textTest(text), value(text.value()), null, at);
        }
        return new Expression.HasLabels(
                left, new PatternBuilder(tokens).labels(((LabelTestContext) node).labels()), at);
    }

    private Expression quantified(Expression left, RelationContext node, Position at) {
        boolean all = node.ALL() != null;
        Relation relation = all ? relation(node.op).opposite() : relation(node.op);
        Expression rows = subselect(SubqueryKind.LIST, node.subselect());
        return negatedIf(
                all,
                relation == Relation.EQUAL
                        ? new Expression.In(left, rows, at)
                        : new Expression.AnyOf(left, relation, rows, at));
    }

    private Expression subselect(SubqueryKind kind, GrammarParser.SubselectContext node) {
        if (!tokens.inSql) {
            throw tokens.error(
                    node.start, "a SELECT cannot stand in GQL. Put the pattern in a SELECT, with GRAPH_TABLE.");
        }
        return new Expression.Subquery(
                kind, Query.of(new SelectBuilder(tokens).select(node.select())), tokens.at(node));
    }

    private static Expression lower(Expression text) {
        return new Expression.Function("lower", false, List.of(text), text.at());
    }

    private static Relation relation(Token operator) {
        return switch (operator.getType()) {
            case EQ -> Relation.EQUAL;
            case NE -> Relation.NOT_EQUAL;
            case LT -> Relation.LESS;
            case LE -> Relation.LESS_OR_EQUAL;
            case GT -> Relation.GREATER;
            default -> Relation.GREATER_OR_EQUAL;
        };
    }

    private static TextTest textTest(TextTestContext node) {
        if (node.WITH() != null) {
            return node.STARTS() != null ? TextTest.STARTS_WITH : TextTest.ENDS_WITH;
        }
        return node.CONTAINS() != null ? TextTest.CONTAINS : TextTest.REGEX;
    }

    private Expression isTest(Expression operand, IsTestContext node) {
        Position at = tokens.at(node);
        if (node.value() != null) {
            return new Expression.IsDistinct(operand, value(node.value()), at);
        } else if (node.OF() != null) {
            String end = node.SOURCE() != null ? "source" : "destination";
            return new Expression.Comparison(
                    operand, Relation.EQUAL, new Expression.Function(end, false, List.of(built(node.term())), at), at);
        } else if (node.labels() != null) {
            return new Expression.HasLabels(operand, new PatternBuilder(tokens).labels(node.labels()), at);
        }
        return node.TRUE() != null || node.FALSE() != null
                ? new Expression.IsTruth(operand, node.TRUE() != null, at)
                : new Expression.IsNull(operand, at);
    }

    private Expression value(ValueContext node) {
        return arithmetic(built(node.term()), node.operation(), 0);
    }

    /** Splits at the operators of one level: {@code ||}, then {@code + -}, then {@code * / %}. */
    private Expression arithmetic(Expression first, List<OperationContext> operations, int level) {
        if (operations.isEmpty()) {
            return first;
        }
        int from = nextOfLevel(operations, 0, level);
        Expression head = arithmetic(first, operations.subList(0, from), level + 1);
        List<Step> steps = new ArrayList<>();
        while (from < operations.size()) {
            OperationContext operation = operations.get(from);
            int to = nextOfLevel(operations, from + 1, level);
            Expression operand = arithmetic(built(operation.term()), operations.subList(from + 1, to), level + 1);
            steps.add(new Step(operator(operation.op), operand, tokens.at(operation)));
            from = to;
        }
        return steps.isEmpty() ? head : new Expression.Arithmetic(head, List.copyOf(steps), head.at());
    }

    private static int nextOfLevel(List<OperationContext> operations, int from, int level) {
        while (from < operations.size() && level(operations.get(from).op) != level) {
            from++;
        }
        return from;
    }

    private static int level(Token operator) {
        return switch (operator.getType()) {
            case CONCAT -> 0;
            case PLUS, MINUS -> 1;
            default -> 2;
        };
    }

    private static Operator operator(Token operator) {
        return switch (operator.getType()) {
            case CONCAT -> Operator.CONCATENATE;
            case PLUS -> Operator.ADD;
            case MINUS -> Operator.SUBTRACT;
            case STAR -> Operator.MULTIPLY;
            case SLASH -> Operator.DIVIDE;
            default -> Operator.MODULO;
        };
    }

    Expression build(TermContext node) {
        AtomContext atom = node.atom();
        List<SuffixContext> suffixes = node.suffix();
        int signs = node.signs.size();
        int first = atom == null ? LPAREN : atom.start.getType();
        Expression result;
        if (atom == null) {
            result = node.rest == null ? built(node.expression()) : row(node);
        } else if ((first == INTEGER || first == FLOAT) && signs > 0 && suffixes.isEmpty()) {
            Token sign = node.signs.get(--signs);
            result = new Expression.Literal(
                    Constants.number(tokens, atom.start, sign.getType() == MINUS), tokens.at(sign));
        } else if (first == DOUBLE_QUOTED
                && !suffixes.isEmpty()
                && suffixes.get(0).DOT() != null) {
            result = new Expression.Variable(tokens.name(atom));
        } else {
            result = atom(atom);
        }
        result = withSuffixes(result, suffixes);
        while (signs > 0) {
            Token sign = node.signs.get(--signs);
            result = sign.getType() == MINUS ? new Expression.Negate(result, tokens.at(sign)) : result;
        }
        return result;
    }

    /** {@code (a, b)} is a list, which comparisons in SQL take apart. */
    private Expression row(TermContext node) {
        if (!tokens.inSql) {
            throw tokens.error(
                    node.COMMA().getSymbol(), "expected an operator or ')', but found ','. A list is written [a, b].");
        }
        List<Expression> items = new ArrayList<>(builtList(node.rest));
        items.add(0, built(node.expression()));
        return new Expression.ListOf(List.copyOf(items), tokens.at(node));
    }

    private Expression withSuffixes(Expression owner, List<SuffixContext> suffixes) {
        for (SuffixContext suffix : suffixes) {
            owner = withSuffix(owner, suffix);
        }
        return owner;
    }

    private Expression withSuffix(Expression owner, SuffixContext suffix) {
        Position at = tokens.at(suffix);
        if (suffix.DOT() != null) {
            return new Expression.Property(owner, tokens.name(suffix.name()), owner.at());
        } else if (suffix.CAST_TO() != null) {
            return new Expression.Cast(
                    owner,
                    Constants.type(
                            tokens,
                            tokens.name(suffix.name()).text()
                                    + (suffix.more == null ? "" : " " + suffix.more.getText())
                                    + Constants.zone(suffix.typeZone()),
                            suffix.typeSize()),
                    at);
        } else if (suffix.key == null) {
            return new Expression.Subscript(owner, built(suffix.expression()), at);
        }
        Expression item =
                new Expression.Subscript(owner, new Expression.Literal(Constants.value(tokens, suffix.key), at), at);
        return suffix.GT().size() == 1 ? item : new Expression.Cast(item, "text", at);
    }

    private Expression atom(AtomContext node) {
        Position at = tokens.at(node);
        if (node instanceof VariableOrCallContext call) {
            return call.LPAREN() == null
                    ? new Expression.Variable(tokens.name(call))
                    : new CallBuilder(tokens).buildWithClauses(call, at);
        } else if (node instanceof GrammarParser.SelectAtomContext rows) {
            return subselect(rows.EXISTS() == null ? SubqueryKind.VALUE : SubqueryKind.EXISTS, rows.subselect());
        } else if (tokens.inSql && node.start.getType() == DOUBLE_QUOTED) {
            return new Expression.Variable(tokens.name(node));
        } else if (node instanceof LiteralContext) {
            return new Expression.Literal(Constants.value(tokens, node.start), at);
        } else if (node instanceof ParameterContext) {
            return new Expression.Parameter(parameterName(node), at);
        } else if (node instanceof ListContext list) {
            return new Expression.ListOf(builtList(list.expressions()), at);
        } else if (node instanceof MapAtomContext map) {
            return new Expression.MapOf(entries(tokens, map.map()), at);
        } else if (node instanceof DateTimeContext dateTime) {
            return new Expression.Literal(
                    dateTime.DATE() != null
                            ? Constants.date(tokens, dateTime.text)
                            : dateTime.TIME() != null
                                    ? Constants.time(tokens, dateTime.text)
                                    : Constants.dateTime(tokens, dateTime.text),
                    at);
        } else if (node instanceof CaseAtomContext choice) {
            List<Expression.Branch> branches = choice.branch().stream()
                    .map(branch -> new Expression.Branch(built(branch.expression(0)), built(branch.expression(1))))
                    .toList();
            return new Expression.Case(builtIfPresent(choice.subject), branches, builtIfPresent(choice.otherwise), at);
        }
        Query query = new QueryBuilder(tokens).subquery(node.getRuleContext(SubqueryContext.class, 0));
        return new Expression.Subquery(SubqueryKind.valueOf(Tokens.keyword(node.start.getType())), query, at);
    }

    private static String parameterName(AtomContext node) {
        Token token = node.start;
        if (token.getType() == QUESTION) {
            return Integer.toString(node.place);
        }
        String name = token.getText().substring(1);
        return name.startsWith("`") || name.startsWith("\"") ? Tokens.unquote(name) : name;
    }
}
