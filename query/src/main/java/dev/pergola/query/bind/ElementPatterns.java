package dev.pergola.query.bind;

import dev.pergola.query.expr.Comparison;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Mismatch;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.path.EdgeChoice;
import dev.pergola.query.path.Heading;
import dev.pergola.query.syntax.Chain;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Name;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.value.ValueKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Binds what one vertex or edge pattern asks of its element. */
final class ElementPatterns {
    private ElementPatterns() {}

    static List<Expr> conditions(Chain.VertexPattern pattern, Slot vertex, Binding binding, Scope scope) {
        List<Expr> conditions = new ArrayList<>();
        binding.names.checkVariable(ElementKind.VERTEX, pattern.variable(), pattern.labels() != null);
        if (pattern.labels() != null) {
            Labels.addConjuncts(pattern.labels(), vertex, binding.names, conditions);
        }
        conditions.addAll(
                conditions(Typed.of(vertex, ValueKind.VERTEX), pattern.properties(), pattern.where(), binding, scope));
        return conditions;
    }

    static List<Expr> conditions(Chain.EdgePattern pattern, Typed edge, Binding binding, Scope scope) {
        return conditions(edge, pattern.properties(), pattern.where(), binding, scope);
    }

    static List<Expr> conjuncts(@Nullable Expression where, Binding binding, Scope scope) {
        List<Expr> conditions = new ArrayList<>();
        if (where != null) {
            new ExpressionBinder(binding, scope).addConjuncts(where, conditions);
        }
        return conditions;
    }

    static EdgeChoice choice(Chain.EdgePattern pattern, Slot edge, List<Expr> conditions, Binding binding) {
        binding.names.checkVariable(ElementKind.EDGE, pattern.variable(), pattern.labels() != null);
        Heading heading =
                switch (pattern.arrow()) {
                    case RIGHT -> Heading.OUT;
                    case LEFT -> Heading.IN;
                    case EITHER -> Heading.EITHER;
                };
        return new EdgeChoice(
                heading, Labels.ofEdge(pattern.labels(), binding.names), edge, List.copyOf(conditions), List.of());
    }

    /** What stands between an edge's brackets, for {@code EXPLAIN}. */
    static String describe(Chain.EdgePattern pattern, EdgeChoice choice, Binding binding) {
        String variable = pattern.variable() == null ? "" : pattern.variable().text();
        NameTable names = binding.names.schema().labels(ElementKind.EDGE);
        if (choice.labels().isEmpty() || choice.labels().getInt(0) == GraphReader.ANY_LABEL) {
            return variable + (choice.labels().isEmpty() ? ":?" : "");
        }
        return choice.labels().intStream().mapToObj(names::name).collect(Collectors.joining("|", variable + ":", ""));
    }

    /** An edge whose expansion fills the slots of its properties. */
    static Typed matched(Slot edge) {
        return new Typed(edge, ValueKind.EDGE, new Typed.MatchedEdge());
    }

    /** The condition that an edge is the one that a variable holds already. */
    static Expr sameEdge(Slot edge, Name name, Typed known) {
        if (known.kind() != null && known.kind() != ValueKind.EDGE) {
            throw wrongKind(name, known.kind(), "an edge");
        }
        return same(edge, known.expr());
    }

    static Expr same(Slot element, Expr other) {
        return new Comparison(element, Expression.Relation.EQUAL, other);
    }

    static CodedException wrongKind(Name name, ValueKind kind, String wanted) {
        return name.at()
                .error(
                        ErrorCode.SEMANTIC_ERROR,
                        name.text() + " is " + Mismatch.withArticle(kind) + ", but stands where " + wanted
                                + " must. Give this one another name.");
    }

    private static List<Expr> conditions(
            Typed element,
            List<Expression.Entry> properties,
            @Nullable Expression where,
            Binding binding,
            Scope scope) {
        ExpressionBinder binder = new ExpressionBinder(binding, scope);
        List<Expr> conditions = new ArrayList<>();
        properties.forEach(entry -> conditions.add(binder.hasProperty(element, entry)));
        conditions.addAll(conjuncts(where, binding, scope));
        return conditions;
    }
}
