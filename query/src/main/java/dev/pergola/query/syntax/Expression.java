package dev.pergola.query.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that has a value. Parentheses leave no node. The negated predicates ({@code IS NOT NULL}, {@code NOT IN},
 * {@code NOT BETWEEN}, {@code NOT LIKE} and so on) are a {@link Not} around the plain one.
 */
public sealed interface Expression {
    Position at();

    /** Null, or a boolean, number, text, date, time, date-time or blob. A minus before a number is part of the literal. */
    record Literal(@Nullable Object value, Position at) implements Expression {}

    /** {@code $name}. Each {@code ?} is named by its place in the whole text: "1", "2" and so on. */
    record Parameter(String name, Position at) implements Expression {}

    record Variable(Name name) implements Expression {
        @Override
        public Position at() {
            return name.at();
        }
    }

    record Property(Expression owner, Name name, Position at) implements Expression {}

    record Subscript(Expression owner, Expression index, Position at) implements Expression {}

    record ListOf(List<Expression> items, Position at) implements Expression {}

    record MapOf(List<Entry> entries, Position at) implements Expression {}

    /** Two operands or more, joined by one connective. */
    record Logical(Connective connective, List<Expression> operands, Position at) implements Expression {}

    record Not(Expression operand, Position at) implements Expression {}

    record Negate(Expression operand, Position at) implements Expression {}

    /** Operators of one precedence, applied from left to right. There is at least one step. */
    record Arithmetic(Expression first, List<Step> steps, Position at) implements Expression {}

    record Comparison(Expression left, Relation relation, Expression right, Position at) implements Expression {}

    /** Also {@code IS UNKNOWN}. */
    record IsNull(Expression operand, Position at) implements Expression {}

    /** {@code IS TRUE} or {@code IS FALSE}, which is never NULL. */
    record IsTruth(Expression operand, boolean truth, Position at) implements Expression {}

    /** {@code x:Label} or {@code x IS LABELED Label}. */
    record HasLabels(Expression element, LabelExpression labels, Position at) implements Expression {}

    /** {@code x IN (1, 2)} has a {@link ListOf} as its list. */
    record In(Expression operand, Expression list, Position at) implements Expression {}

    record Between(Expression operand, Expression low, Expression high, Position at) implements Expression {}

    /** Only {@code LIKE} can have an escape. */
    record TextMatch(
            Expression operand,
            TextTest test,
            Expression pattern,
            @Nullable Expression escape,
            Position at) implements Expression {}

    /** A function or an aggregate. The name is in lower case. */
    record Function(String name, boolean distinct, List<Expression> arguments, Position at) implements Expression {
        /** Whether it gives another value each time. Such a call is equal to no other. */
        public boolean varies() {
            return name.equals("random") || name.equals("gen_random_uuid");
        }
    }

    /** {@code count(*)}. */
    record CountRows(Position at) implements Expression {}

    /** With a subject, each {@code when} is a value to compare it with; without, a condition. */
    record Case(
            @Nullable Expression subject,
            List<Branch> branches,
            @Nullable Expression otherwise,
            Position at) implements Expression {}

    /** The type is in lower case with one space between its words, such as {@code double precision}. */
    record Cast(Expression operand, String type, Position at) implements Expression {}

    /** A bare pattern in the braces is a query of one {@link Clause.Match}. The query need not end in RETURN. */
    record Subquery(SubqueryKind kind, Query query, Position at) implements Expression {}

    /** {@code x < ANY (SELECT ...)}. With {@code ALL} it is a {@link Not} around this with the opposite relation. */
    record AnyOf(Expression operand, Relation relation, Expression list, Position at) implements Expression {}

    /** {@code x IS DISTINCT FROM y}, which is never NULL. */
    record IsDistinct(Expression left, Expression right, Position at) implements Expression {}

    /** From a list of lists, each a value and its keys, the values that are not NULL in the order of the keys. */
    record Sorted(Expression rows, List<Clause.SortKey> order, Position at) implements Expression {}

    /** A call with {@code OVER}. */
    record Window(Expression call, List<Expression> partitionBy, List<Clause.SortKey> orderBy, Position at)
            implements Expression {}

    record Entry(Name key, Expression value) {}

    record Step(Operator operator, Expression operand, Position at) {}

    record Branch(Expression when, Expression then) {}

    enum Connective {
        AND,
        OR,
        XOR
    }

    enum Operator {
        ADD,
        SUBTRACT,
        MULTIPLY,
        DIVIDE,
        MODULO,
        /** {@code ||}. */
        CONCATENATE
    }

    enum Relation {
        EQUAL,
        NOT_EQUAL,
        LESS,
        LESS_OR_EQUAL,
        GREATER,
        GREATER_OR_EQUAL;

        Relation opposite() {
            return switch (this) {
                case EQUAL -> NOT_EQUAL;
                case NOT_EQUAL -> EQUAL;
                case LESS -> GREATER_OR_EQUAL;
                case LESS_OR_EQUAL -> GREATER;
                case GREATER -> LESS_OR_EQUAL;
                case GREATER_OR_EQUAL -> LESS;
            };
        }
    }

    enum TextTest {
        STARTS_WITH,
        ENDS_WITH,
        CONTAINS,
        LIKE,
        /** {@code =~}. */
        REGEX
    }

    enum SubqueryKind {
        EXISTS,
        COUNT,
        /** {@code VALUE { ... RETURN x }}: the one value of the one row. */
        VALUE,
        /** The values of the one column, NULLs included, for {@code IN (SELECT ...)}. */
        LIST
    }
}
