package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.syntax.LabelExpression;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.value.Edge;
import dev.pergola.storage.value.EdgeRef;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.Vertex;
import dev.pergola.storage.value.VertexRef;
import java.util.List;

/** {@code element:labels} for an edge, or for a value that only the run shows to be a vertex or an edge. */
public record LabelTest(Expr element, LabelExpression labels, Position at) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        ValueVector elements = evaluator.evaluate(element, rows);
        for (int row = 0; row < rows.size(); row++) {
            Object value = elements.get(row);
            boolean reference = value instanceof VertexRef || value instanceof EdgeRef;
            if (value != null && !(reference || value instanceof Vertex || value instanceof Edge)) {
                throw Mismatch.of(at, "A label test needs a vertex or an edge", value);
            }
            into.append(value == null ? null : fits(value, labels, evaluator.run()));
        }
        return into;
    }

    private boolean fits(Object value, LabelExpression wanted, Execution run) {
        run.meter().work(1);
        if (wanted instanceof LabelExpression.Label label) {
            return has(value, label.name(), run);
        } else if (wanted instanceof LabelExpression.Not not) {
            return !fits(value, not.operand(), run);
        } else if (wanted instanceof LabelExpression.Wildcard) {
            if (value instanceof Vertex whole) {
                return !whole.labels().isEmpty();
            }
            return !(value instanceof VertexRef vertex) || HasLabel.hasAny(run.graph(), vertex.id());
        }
        boolean decisive = wanted instanceof LabelExpression.Or;
        for (LabelExpression operand : wanted.operands()) {
            if (fits(value, operand, run) == decisive) {
                return decisive;
            }
        }
        return !decisive;
    }

    private boolean has(Object value, Name name, Execution run) {
        if (value instanceof Vertex whole) {
            return isAmong(whole.labels(), name);
        } else if (value instanceof Edge whole) {
            return has(whole, name);
        }
        ElementKind kind = value instanceof EdgeRef ? ElementKind.EDGE : ElementKind.VERTEX;
        int label = run.graph().schema().labels(kind).find(name.text(), name.quoted());
        if (label == NameTable.UNKNOWN && run.inTransaction()) {
            run.transaction().missedName();
        }
        return value instanceof EdgeRef edge
                ? run.graph().schema().labels(kind).includes(edge.label(), label)
                : run.graph().hasLabel(((VertexRef) value).id(), label);
    }

    /** The labels of a mapped edge that has several are joined into one name, which only its graph can take apart. */
    private boolean has(Edge whole, Name name) {
        boolean named = isAmong(List.of(whole.label()), name);
        if (!named && isAmong(List.of(whole.label().split("&", -1)), name)) {
            throw at.error(
                    ErrorCode.SEMANTIC_ERROR,
                    "Outside its graph, " + whole.label()
                            + " may be one label or several. Test it inside GRAPH_TABLE.");
        }
        return named;
    }

    private static boolean isAmong(List<String> names, Name name) {
        return NameTable.findAmong(names, label -> label, name.text(), name.quoted()) != null;
    }

    private static String show(LabelExpression labels) {
        if (labels instanceof LabelExpression.Label label) {
            return label.name().text();
        } else if (labels instanceof LabelExpression.Not not) {
            return "!" + show(not.operand());
        } else if (labels instanceof LabelExpression.Wildcard) {
            return "%";
        }
        List<String> parts = labels.operands().stream().map(LabelTest::show).toList();
        return "(" + String.join(labels instanceof LabelExpression.And ? "&" : "|", parts) + ")";
    }

    @Override
    public List<Expr> operands() {
        return List.of(element);
    }

    @Override
    public String toString() {
        return element + ":" + show(labels);
    }
}
