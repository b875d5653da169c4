package dev.pergola.query.bind;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.mapping.ElementTable;
import dev.pergola.query.mapping.MappedProperty;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Names;
import dev.pergola.query.syntax.Position;
import dev.pergola.query.syntax.PropertyGraph;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.Table;
import dev.pergola.storage.model.TableColumn;
import dev.pergola.storage.value.ValueKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Binds the labels and properties of a property graph's element tables, one table after another. As in the standard, a
 * label has the same properties on every table, and a property has one value for a row.
 */
final class MappedLabels {
    private static final int ANY_KIND = -1;

    private record Known(String table, Map<String, MappedProperty> properties) {}

    private final Schema tables;
    private final Map<String, Known> labels = new HashMap<>();
    private final Map<String, String> labelSpellings = new HashMap<>();
    private final Map<String, String> propertySpellings = new HashMap<>();

    MappedLabels(Schema tables) {
        this.tables = tables;
    }

    /** Edges have labels of their own. */
    void turnToEdges() {
        labels.clear();
        labelSpellings.clear();
    }

    List<ElementTable.Label> bind(PropertyGraph.Element element, String alias, Table table) {
        List<ElementTable.Label> bound = new ArrayList<>();
        Map<String, Expr> values = new HashMap<>();
        for (PropertyGraph.Label label : element.labels()) {
            Name given = Objects.requireNonNullElse(
                    label.name(), new Name(alias, false, element.table().at()));
            String name = spelling(given, labelSpellings);
            if (bound.stream().anyMatch(other -> other.name().equals(name))) {
                throw Refusals.meaningless(given.at(), alias + " has the label " + name + " twice. Keep one.");
            }
            List<MappedProperty> properties = properties(label, alias, table, given.at());
            Map<String, MappedProperty> byName = new TreeMap<>();
            for (MappedProperty property : properties) {
                Expr earlier = values.putIfAbsent(property.name(), property.value());
                if (byName.put(property.name(), property) != null
                        || (earlier != null && !earlier.equals(property.value()))) {
                    throw Refusals.meaningless(
                            given.at(),
                            alias + " defines the property " + property.name() + " twice. Rename one with AS.");
                }
            }
            requireSame(name, labels.computeIfAbsent(name, key -> new Known(alias, byName)), alias, byName, given.at());
            bound.add(new ElementTable.Label(name, properties));
        }
        return bound;
    }

    private static void requireSame(
            String label, Known first, String alias, Map<String, MappedProperty> properties, Position at) {
        if (!first.properties().keySet().equals(properties.keySet())) {
            throw Refusals.meaningless(
                    at,
                    "The label " + label + " has the properties "
                            + first.properties().keySet() + " on " + first.table() + ", but " + properties.keySet()
                            + " on " + alias + ". Give it the same PROPERTIES (...) on each table.");
        }
        first.properties().forEach((name, property) -> {
            if ((property.kinds() & Objects.requireNonNull(properties.get(name)).kinds()) == 0) {
                throw at.error(
                        ErrorCode.TYPE_ERROR,
                        "The property " + name + " of the label " + label + " has one type on " + first.table()
                                + " and another on " + alias + ". CAST one of them.");
            }
        });
    }

    private List<MappedProperty> properties(PropertyGraph.Label label, String alias, Table table, Position at) {
        List<PropertyGraph.Property> listed = label.properties();
        if (listed != null) {
            return listed.stream()
                    .map(property -> property(property, alias, table))
                    .toList();
        }
        List<TableColumn> columns = new ArrayList<>(table.columns());
        label.except().forEach(name -> columns.remove(TableNames.column(table, name)));
        return columns.stream()
                .map(column -> plain(nameOf(column, table, at), column, table))
                .toList();
    }

    private MappedProperty property(PropertyGraph.Property property, String alias, Table table) {
        Position at = property.value().at();
        TableColumn column = columnIn(property.value(), alias, table);
        if (column != null) {
            return plain(Objects.requireNonNullElse(property.name(), nameOf(column, table, at)), column, table);
        } else if (property.name() == null) {
            throw Refusals.meaningless(at, "This property is no column, so it needs a name. Add AS and one.");
        }
        Binding binding = new Binding(tables);
        ExpressionBinder.Substitution columns = part -> {
            if (part instanceof Expression.Subquery || part instanceof Expression.Parameter) {
                throw notFromRow(part.at());
            }
            TableColumn read = columnIn(part, alias, table);
            if (read == null) {
                return null;
            }
            Slot slot = slotOf(read, table);
            binding.types.declare(slot, read.type());
            return Typed.of(slot, read.type().kind());
        };
        Typed value = new ExpressionBinder(binding, Scope.ofFormula(), columns).bind(property.value());
        if (value.expr().varies() || !binding.parameters().declared().isEmpty()) {
            throw notFromRow(at);
        }
        ValueKind kind = value.kind() != null ? value.kind() : binding.types.kindOf(value.expr());
        return MappedProperty.of(
                spelling(property.name(), propertySpellings),
                value.expr(),
                property.text(),
                kind == null ? ANY_KIND : kind.bit(),
                value.kind() == null ? binding.types.of(value.expr()) : SqlTypes.ofKind(kind));
    }

    private MappedProperty plain(Name name, TableColumn column, Table table) {
        return MappedProperty.of(
                spelling(name, propertySpellings),
                slotOf(column, table),
                Names.spell(column.name()),
                column.type().kinds(),
                column.type());
    }

    /** The column that an expression is, with or without its table's name; null if it is something else. */
    private static @Nullable TableColumn columnIn(Expression expression, String alias, Table table) {
        if (expression instanceof Expression.Variable variable) {
            return TableNames.column(table, variable.name());
        } else if (expression instanceof Expression.Property access
                && access.owner() instanceof Expression.Variable owner
                && table.column(owner.name().text(), owner.name().quoted()) == null
                && (owner.name().text().equalsIgnoreCase(alias)
                        || owner.name().text().equalsIgnoreCase(table.name()))) {
            return TableNames.column(table, access.name());
        }
        return null;
    }

    /** Exact only if its table has another column that differs just in case. */
    private static Name nameOf(TableColumn column, Table table, Position at) {
        long alike = table.columns().stream()
                .filter(other -> other.name().equalsIgnoreCase(column.name()))
                .count();
        return new Name(column.name(), alike > 1, at);
    }

    private static Slot slotOf(TableColumn column, Table table) {
        return Slot.of(table.positionOf(column.property()), column.name());
    }

    /** Among unquoted names that differ only in case, the first spelling wins. */
    private static String spelling(Name name, Map<String, String> known) {
        String first = known.computeIfAbsent(Scope.fold(name.text()), folded -> name.text());
        return name.quoted() ? name.text() : first;
    }

    private static RuntimeException notFromRow(Position at) {
        return Refusals.meaningless(
                at, "A property must follow from its row alone. Leave out subqueries, parameters, time and chance.");
    }
}
