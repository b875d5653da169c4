package dev.pergola.query.plan;

import dev.pergola.query.expr.Comparison;
import dev.pergola.query.expr.ElementProperty;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.In;
import dev.pergola.query.expr.Logical;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.function.Call;
import dev.pergola.query.function.TextMatch;
import dev.pergola.query.plan.Lookup.Test;
import dev.pergola.query.syntax.Expression.Connective;
import dev.pergola.query.syntax.Expression.Relation;
import dev.pergola.query.syntax.Expression.TextTest;
import java.util.ArrayList;
import java.util.List;

/**
 * A conjunct read as a key for one element: a property, or the ID, compared with a value.
 *
 * @param element the index of the element's slot
 * @param needs what the value reads
 */
record Restriction(Conjunct conjunct, int element, Lookup.Key key, Conjunct.Needs needs) {
    /** Stands for the element's ID where a property's would. */
    static final int ELEMENT_ID = Integer.MIN_VALUE;

    /** The readings of a conjunct: none, one, or for a comparison one from each side. */
    static List<Restriction> of(Conjunct conjunct) {
        List<Restriction> found = new ArrayList<>();
        if (conjunct.expression.varies()) {
            return found;
        } else if (conjunct.expression instanceof Comparison test && test.relation() != Relation.NOT_EQUAL) {
            add(conjunct, test.left(), testOf(test.relation(), false), test.right(), found);
            add(conjunct, test.right(), testOf(test.relation(), true), test.left(), found);
        } else if (conjunct.expression instanceof In in) {
            add(conjunct, in.operand(), Test.IN, in.list(), found);
        } else if (conjunct.expression instanceof TextMatch match && match.test() == TextTest.STARTS_WITH) {
            add(conjunct, match.operands().get(0), Test.PREFIX, match.operands().get(1), found);
        } else if (conjunct.expression instanceof Logical choice && choice.connective() == Connective.OR) {
            Alternatives alternatives = Alternatives.of(choice.operands());
            if (alternatives != null) {
                add(conjunct, alternatives.subject(), Test.IN, alternatives.list(), found);
            }
        }
        return found;
    }

    Test test() {
        return key.test();
    }

    private static void add(Conjunct conjunct, Expr subject, Test test, Expr value, List<Restriction> found) {
        int element;
        int property;
        if (subject instanceof ElementProperty read && read.owner() instanceof Slot owner) {
            element = owner.index();
            property = read.property();
        } else if (subject instanceof Slot read && read.isEdgeProperty()) {
            element = read.source();
            property = read.property();
        } else if (subject instanceof Call call
                && call.function().signature().name().equals("element_id")
                && call.operands().get(0) instanceof Slot owner) {
            element = owner.index();
            property = ELEMENT_ID;
        } else {
            return;
        }
        Lookup.Key key = new Lookup.Key(subject, property, test, value);
        found.add(new Restriction(conjunct, element, key, Conjunct.Needs.of(value)));
    }

    private static Test testOf(Relation relation, boolean mirrored) {
        return switch (relation) {
            case LESS -> mirrored ? Test.ABOVE : Test.BELOW;
            case LESS_OR_EQUAL -> mirrored ? Test.AT_LEAST : Test.AT_MOST;
            case GREATER -> mirrored ? Test.BELOW : Test.ABOVE;
            case GREATER_OR_EQUAL -> mirrored ? Test.AT_MOST : Test.AT_LEAST;
            default -> Test.EQUAL;
        };
    }
}
