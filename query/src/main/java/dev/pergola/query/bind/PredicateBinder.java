package dev.pergola.query.bind;

import dev.pergola.query.expr.AnyOf;
import dev.pergola.query.expr.Case;
import dev.pergola.query.expr.Composite;
import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.In;
import dev.pergola.query.expr.IsDistinct;
import dev.pergola.query.expr.IsNull;
import dev.pergola.query.expr.IsTruth;
import dev.pergola.query.expr.LabelTest;
import dev.pergola.query.expr.Logical;
import dev.pergola.query.expr.Not;
import dev.pergola.query.expr.RowIn;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.function.TextMatch;
import dev.pergola.query.syntax.Expression;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.value.ValueKind;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;

/** Binds the tests on values, and {@code CASE}. */
final class PredicateBinder {
    private final ExpressionBinder binder;
    private final Binding binding;

    PredicateBinder(ExpressionBinder binder, Binding binding) {
        this.binder = binder;
        this.binding = binding;
    }

    Expr bind(Expression expression) {
        if (expression instanceof Expression.Comparison test) {
            Typed left = binder.bind(test.left());
            Typed right = against(test.right(), left);
            return Comparisons.bind(
                    binder.coercions().against(left, right, test.at()), test.relation(), right, test.at(), binding);
        } else if (expression instanceof Expression.Logical logical) {
            List<Expr> operands = new ArrayList<>();
            for (Expression operand : logical.operands()) {
                operands.add(binder.condition(operand));
            }
            return new Logical(logical.connective(), operands);
        } else if (expression instanceof Expression.Not not) {
            return new Not(binder.condition(not.operand()));
        } else if (expression instanceof Expression.IsNull test) {
            return new IsNull(binder.bind(test.operand()).expr());
        } else if (expression instanceof Expression.IsTruth test) {
            return new IsTruth(binder.condition(test.operand()), test.truth());
        } else if (expression instanceof Expression.In test) {
            return membership(test);
        } else if (expression instanceof Expression.AnyOf test) {
            return new AnyOf(
                    binder.bind(test.operand()).expr(),
                    test.relation(),
                    binder.bind(test.list()).expr());
        } else if (expression instanceof Expression.IsDistinct test) {
            Typed left = binder.bind(test.left());
            return new IsDistinct(left.expr(), against(test.right(), left).expr());
        } else if (expression instanceof Expression.Between test) {
            Typed operand = binder.bind(test.operand());
            return Comparisons.between(
                    operand, against(test.low(), operand), against(test.high(), operand), test.at(), binding);
        } else if (expression instanceof Expression.TextMatch test) {
            return textMatch(test);
        }
        return labelTest((Expression.HasLabels) expression);
    }

    Expr choice(Expression.Case choice) {
        Typed subject = choice.subject() == null ? null : binder.bind(choice.subject());
        List<Expr> whens = new ArrayList<>();
        List<Expr> thens = new ArrayList<>();
        for (Expression.Branch branch : choice.branches()) {
            Expression when = branch.when();
            whens.add(
                    subject == null
                            ? binder.condition(when)
                            : Comparisons.checked(against(when, subject), subject, when.at(), binding));
            thens.add(binder.bind(branch.then()).expr());
        }
        thens.add(
                choice.otherwise() == null
                        ? new Constant(null)
                        : binder.bind(choice.otherwise()).expr());
        List<Expr> results = binder.coercions().alike(thens, choice.at());
        return new Case(
                subject == null ? null : subject.expr(),
                whens,
                results.subList(0, whens.size()),
                results.get(whens.size()));
    }

    private Typed against(Expression value, Typed other) {
        return binder.coercions().against(binder.bind(value), other, value.at());
    }

    private Expr membership(Expression.In test) {
        if (test.operand() instanceof Expression.ListOf row
                && test.list() instanceof Expression.Subquery rows
                && rows.query().sql() != null
                && row.items().size() > 1) {
            return new RowIn(
                    binder.bind(row).expr(), binder.rows(rows, row.items().size()));
        }
        Typed operand = binder.bind(test.operand());
        Typed list = binder.coercions().inSql() && test.list() instanceof Expression.ListOf listed
                ? ExpressionBinder.folded(new Composite(
                        null,
                        listed.items().stream()
                                .map(item -> against(item, operand).expr())
                                .toList(),
                        listed.at()))
                : binder.bind(test.list());
        return Comparisons.in(operand, list, test.at(), binding);
    }

    private Expr textMatch(Expression.TextMatch match) {
        List<Expr> operands = new ArrayList<>();
        for (Expression operand : Trees.operands(match)) {
            operands.add(Comparisons.text(binder.bind(operand), TextMatch.symbol(match.test()), operand.at()));
        }
        if (match.test() == Expression.TextTest.LIKE
                && match.escape() == null
                && operands.get(1) instanceof Constant constant
                && constant.value() instanceof String pattern
                && pattern.matches("[^%_]*+%")) {
            Expr prefix = new Constant(pattern.substring(0, pattern.length() - 1));
            return new TextMatch(Expression.TextTest.STARTS_WITH, List.of(operands.get(0), prefix), match.at());
        }
        return new TextMatch(match.test(), operands, match.at());
    }

    private Expr labelTest(Expression.HasLabels test) {
        Typed element = binder.bind(test.element());
        if (element.kind() == ValueKind.VERTEX && element.expr() instanceof Slot vertex) {
            return Labels.condition(test.labels(), vertex, binding.names);
        } else if (element.kind() == ValueKind.EDGE) {
            // This also warns of labels that the graph lacks.
            IntList ids = Labels.ofEdge(test.labels(), binding.names);
            if (element.origin() instanceof Typed.MatchedEdge
                    && !ids.isEmpty()
                    && !ids.contains(GraphReader.ANY_LABEL)) {
                NameTable names = binding.names.schema().labels(ElementKind.EDGE);
                Constant wanted =
                        new Constant(ids.intStream().mapToObj(names::name).toList());
                return new In(binding.edgeLabel((Slot) element.expr()), wanted, test.at());
            }
        }
        return new LabelTest(element.expr(), test.labels(), test.at());
    }
}
