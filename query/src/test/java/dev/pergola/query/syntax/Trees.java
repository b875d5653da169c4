package dev.pergola.query.syntax;

import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Parses text for tests, and writes a tree in a short form: records without their empty parts and positions. */
final class Trees {
    private Trees() {}

    static Statement statement(String text) {
        return QueryParser.parse(text).get(0).statement();
    }

    static List<Clause> clauses(String text) {
        return ((Statement.Run) statement(text)).query().stages().get(0).first().clauses();
    }

    static Expression expression(String text) {
        return ((Clause.Return) clauses("RETURN " + text).get(0))
                .columns()
                .get(0)
                .value();
    }

    static String show(Object node) {
        if (node instanceof Name name) {
            return name.quoted() ? "`" + name.text() + "`" : name.text();
        } else if (node instanceof Expression.Variable variable) {
            return show(variable.name());
        } else if (node instanceof LabelExpression.Label label) {
            return show(label.name());
        } else if (node instanceof Expression.Literal literal) {
            return literal.value() instanceof String text ? "'" + text + "'" : String.valueOf(literal.value());
        } else if (node instanceof List<?> list) {
            return list.stream().map(Trees::show).collect(Collectors.joining(" ", "[", "]"));
        } else if (!(node instanceof Record)) {
            return node.toString();
        }
        List<String> parts = new ArrayList<>();
        for (RecordComponent component : node.getClass().getRecordComponents()) {
            Object part = read(component, node);
            if (part instanceof Boolean flag) {
                parts.addAll(flag ? List.of(component.getName()) : List.of());
            } else if (part != null && !(part instanceof Position) && !part.equals(List.of())) {
                parts.add(show(part));
            }
        }
        return node.getClass().getSimpleName() + "(" + String.join(" ", parts) + ")";
    }

    private static Object read(RecordComponent component, Object node) {
        try {
            return component.getAccessor().invoke(node);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
