package dev.pergola.query.search;

import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Comparison;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.syntax.Expression.Relation;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.IdCursor;
import dev.pergola.storage.access.IndexSpan;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.Table;
import dev.pergola.storage.model.TableColumn;
import dev.pergola.storage.value.DateTimes;
import dev.pergola.storage.value.Literals;
import dev.pergola.storage.value.ValueKind;
import dev.pergola.storage.value.ValueVector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The conditions on properties that a vertex must meet to be found. They are read from the search's own version of the
 * graph, so an index need not hold them. Serves one thread.
 */
public final class Filter {
    private static final Map<String, Relation> RELATIONS = Map.of(
            "eq", Relation.EQUAL,
            "ne", Relation.NOT_EQUAL,
            "lt", Relation.LESS,
            "lte", Relation.LESS_OR_EQUAL,
            "gt", Relation.GREATER,
            "gte", Relation.GREATER_OR_EQUAL);

    /** It holds if the property stands in the relation to one of the values. */
    private record Condition(int property, Relation relation, List<?> values) {
        boolean holdsFor(@Nullable Object stored) {
            for (int i = 0; i < values.size(); i++) {
                if (Boolean.TRUE.equals(Comparison.test(stored, relation, values.get(i)))) {
                    return true;
                }
            }
            return false;
        }
    }

    /** The vertices that meet one condition, and what else they must meet. */
    record Seek(List<IdCursor> cursors, Filter rest) {}

    private final IndexDefinition index;
    private final GraphReader graph;
    private final Meter meter;
    private final List<Condition> conditions = new ArrayList<>();
    private final ValueVector column = new ValueVector();

    /** For each property a value, a list of allowed values, or a map of comparisons. */
    public Filter(Map<?, ?> given, IndexDefinition index, Execution run) {
        this.index = index;
        this.graph = run.graph();
        this.meter = run.meter();
        given.forEach((name, wanted) -> {
            int property = propertyNamed((String) name, run);
            if (wanted instanceof Map<?, ?> comparisons) {
                comparisons.forEach((word, value) ->
                        conditions.add(new Condition(property, relationOf(word), Collections.singletonList(value))));
            } else {
                conditions.add(new Condition(
                        property,
                        Relation.EQUAL,
                        wanted instanceof List<?> values ? values : Collections.singletonList(wanted)));
            }
        });
    }

    private Filter(Filter whole, Condition except) {
        this.index = whole.index;
        this.graph = whole.graph;
        this.meter = whole.meter;
        conditions.addAll(whole.conditions);
        conditions.remove(except);
    }

    boolean isEmpty() {
        return conditions.isEmpty();
    }

    boolean accepts(long vertex) {
        for (int i = 0; i < conditions.size(); i++) {
            Condition condition = conditions.get(i);
            meter.work(condition.values().size());
            if (!condition.holdsFor(graph.vertexProperty(vertex, condition.property()))) {
                return false;
            }
        }
        return true;
    }

    /** Moves the accepted among the first {@code count} vertices to the front, each with its tag, and returns their number. */
    int keepAccepted(long[] vertices, int[] tags, int count) {
        int left = count;
        for (Condition condition : conditions) {
            column.clear();
            graph.appendVertexProperty(condition.property(), vertices, left, column);
            int kept = 0;
            for (int row = 0; row < left; row++) {
                meter.work(condition.values().size());
                if (condition.holdsFor(column.get(row))) {
                    vertices[kept] = vertices[row];
                    tags[kept++] = tags[row];
                }
            }
            left = kept;
        }
        return left;
    }

    /** Null if no range index serves a condition. */
    @Nullable
    Seek seek() {
        int times = ValueKind.DATETIME.bit() | ValueKind.DATE.bit();
        for (Condition condition : conditions) {
            // A text may equal a time that has another key.
            if (condition.relation() != Relation.EQUAL
                    || (graph.schema().kindsHeld(ElementKind.VERTEX, condition.property()) & times) != 0
                    || condition.values().stream().anyMatch(DateTimes::isTime)) {
                continue;
            }
            for (IndexDefinition range : graph.schema().indexes()) {
                if (range.kind() == ElementKind.VERTEX
                        && range.label() == index.label()
                        && range.state() == IndexDefinition.State.READY
                        && range.properties().getInt(0) == condition.property()) {
                    List<IdCursor> cursors = condition.values().stream()
                            .filter(Objects::nonNull)
                            .map(value -> graph.seek(range, IndexSpan.equalTo(List.of(value))))
                            .toList();
                    return new Seek(cursors, new Filter(this, condition));
                }
            }
        }
        return null;
    }

    private int propertyNamed(String name, Execution run) {
        Table table = graph.schema().catalog().tableWith(index.label());
        if (table != null) {
            TableColumn found = table.column(name, false);
            if (found == null) {
                throw new CodedException(
                        ErrorCode.COLUMN_NOT_FOUND,
                        "The filter names " + name + ", which is no column of " + table.name() + ".");
            }
            return found.property();
        }
        int property = graph.schema().properties().find(name, false);
        if (property == NameTable.UNKNOWN && run.inTransaction()) {
            run.transaction().missedName();
        }
        return property;
    }

    private static Relation relationOf(Object word) {
        Relation relation = RELATIONS.get(word);
        if (relation == null) {
            throw new CodedException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The filter has the comparison " + Literals.show(word) + ". Use eq, ne, lt, lte, gt or gte.");
        }
        return relation;
    }
}
