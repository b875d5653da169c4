package dev.pergola.query.bind;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.HasLabel;
import dev.pergola.query.expr.Logical;
import dev.pergola.query.expr.Not;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.syntax.Expression.Connective;
import dev.pergola.query.syntax.LabelExpression;
import dev.pergola.query.syntax.Name;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.model.ElementKind;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds label expressions: to conditions for a vertex, and for an edge, which has one label, to those it may have. */
final class Labels {
    private Labels() {}

    static void addConjuncts(LabelExpression labels, Slot vertex, GraphNames names, List<Expr> conjuncts) {
        if (labels instanceof LabelExpression.And and) {
            and.operands().forEach(operand -> addConjuncts(operand, vertex, names, conjuncts));
        } else {
            conjuncts.add(condition(labels, vertex, names));
        }
    }

    static IntList ofEdge(@Nullable LabelExpression labels, GraphNames names) {
        return labels == null || labels instanceof LabelExpression.Wildcard
                ? IntList.of(GraphReader.ANY_LABEL)
                : IntList.of(edgeLabels(labels, names).stream().toArray());
    }

    /** The names in the labels of an element to insert. */
    static List<Name> namesIn(@Nullable LabelExpression labels) {
        if (labels instanceof LabelExpression.And and) {
            return and.operands().stream()
                    .flatMap(operand -> namesIn(operand).stream())
                    .toList();
        }
        return labels instanceof LabelExpression.Label label ? List.of(label.name()) : List.of();
    }

    static Expr condition(LabelExpression labels, Slot vertex, GraphNames names) {
        if (labels instanceof LabelExpression.Label label) {
            return new HasLabel(
                    vertex,
                    names.label(ElementKind.VERTEX, label.name()),
                    label.name().text());
        } else if (labels instanceof LabelExpression.Not not) {
            return new Not(condition(not.operand(), vertex, names));
        } else if (labels instanceof LabelExpression.Wildcard) {
            return new HasLabel(vertex, GraphReader.ANY_LABEL, "%");
        }
        List<Expr> operands = new ArrayList<>();
        for (LabelExpression operand : labels.operands()) {
            operands.add(condition(operand, vertex, names));
        }
        return new Logical(labels instanceof LabelExpression.And ? Connective.AND : Connective.OR, operands);
    }

    private static BitSet edgeLabels(LabelExpression labels, GraphNames names) {
        BitSet ids = new BitSet();
        if (labels instanceof LabelExpression.Label label) {
            int id = names.label(ElementKind.EDGE, label.name());
            names.schema().labels(ElementKind.EDGE).including(id).forEach(ids::set);
        } else if (labels instanceof LabelExpression.Or or) {
            or.operands().forEach(operand -> ids.or(edgeLabels(operand, names)));
        } else {
            ids.set(0, names.everyEdgeLabel());
            if (labels instanceof LabelExpression.Not not) {
                ids.andNot(edgeLabels(not.operand(), names));
            } else if (labels instanceof LabelExpression.And and) {
                and.operands().forEach(operand -> ids.and(edgeLabels(operand, names)));
            }
        }
        return ids;
    }
}
