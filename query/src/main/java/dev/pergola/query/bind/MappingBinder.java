package dev.pergola.query.bind;

import dev.pergola.query.mapping.EdgeTable;
import dev.pergola.query.mapping.ElementTable;
import dev.pergola.query.mapping.Mapping;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Names;
import dev.pergola.query.syntax.PropertyGraph;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.Constraint;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.Table;
import dev.pergola.storage.model.TableColumn;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Resolves a property graph's tables, keys and end points, and checks them. */
final class MappingBinder {
    private static final int MAX_ELEMENT_TABLES = 1000;

    private final Schema tables;
    private final MappedLabels labels;
    private final List<ElementTable> vertices = new ArrayList<>();

    private MappingBinder(Schema tables) {
        this.tables = tables;
        this.labels = new MappedLabels(tables);
    }

    static Mapping bind(String name, PropertyGraph graph, Schema tables) {
        NameTable.checkName(name);
        if (graph.vertices().size() + graph.edges().size() > MAX_ELEMENT_TABLES) {
            throw graph.name()
                    .at()
                    .error(
                            ErrorCode.LIMIT_EXCEEDED,
                            "The property graph is past the limit of " + MAX_ELEMENT_TABLES + " element tables.");
        }
        MappingBinder binder = new MappingBinder(tables);
        graph.vertices().forEach(binder::addVertices);
        binder.labels.turnToEdges();
        List<ElementTable> edgeRows = new ArrayList<>();
        List<EdgeTable> edges = new ArrayList<>();
        for (PropertyGraph.Edge edge : graph.edges()) {
            edges.add(binder.edges(edge, binder.add(edge.rows(), edgeRows)));
        }
        return new Mapping(name, binder.vertices, edges, tables);
    }

    private void addVertices(PropertyGraph.Element element) {
        ElementTable added = add(element, vertices);
        if (!added.key().isEmpty()) {
            uniqueIndex(added.table(), added.key(), element.table());
        }
    }

    private ElementTable add(PropertyGraph.Element element, List<ElementTable> others) {
        Table table = table(element.table());
        Name given = Objects.requireNonNullElse(element.alias(), element.table());
        String alias = element.alias() == null ? table.name() : given.text();
        if (others.stream()
                .anyMatch(other -> given.quoted()
                        ? other.alias().equals(alias)
                        : other.alias().equalsIgnoreCase(alias))) {
            throw Refusals.meaningless(
                    given.at(), "Two element tables are called " + alias + ". Give one another name with AS.");
        }
        Constraint.Key primary = table.primaryKey();
        IntList key = element.key().isEmpty() && primary != null ? primary.properties() : columns(table, element.key());
        ElementTable added = new ElementTable(alias, table, key, labels.bind(element, alias, table));
        others.add(added);
        return added;
    }

    private Table table(Name name) {
        if (tables.catalog().table(name.text(), name.quoted()) == null
                && tables.catalog().view(name.text(), name.quoted()) != null) {
            throw Refusals.meaningless(
                    name.at(), name.text() + " is a view, which has no keys or indexes. Map the tables behind it.");
        }
        return TableNames.table(tables.catalog(), name);
    }

    private EdgeTable edges(PropertyGraph.Edge edge, ElementTable rows) {
        EdgeTable.Reference source = reference(edge.source(), rows.table());
        EdgeTable.Reference destination = reference(edge.destination(), rows.table());
        if (source.equals(destination)
                && (edge.source().columns().isEmpty()
                        || edge.destination().columns().isEmpty())) {
            throw Refusals.meaningless(
                    edge.destination().vertices().at(),
                    "Both ends of " + rows.alias() + " would be the same columns. Give each its KEY (...) REFERENCES.");
        }
        return new EdgeTable(rows, source, destination);
    }

    private EdgeTable.Reference reference(PropertyGraph.End end, Table edges) {
        Name name = end.vertices();
        ElementTable target = NameTable.findAmong(vertices, ElementTable::alias, name.text(), name.quoted());
        if (target == null) {
            List<String> known = vertices.stream().map(ElementTable::alias).toList();
            throw Refusals.meaningless(
                    name.at(),
                    name.text() + " is not among the graph's vertex tables." + Spelling.nearest(name.text(), known));
        }
        Table table = target.table();
        IntList own = columns(edges, end.columns());
        IntList theirs = columns(table, end.referenced());
        Constraint.ForeignKey foreign = own.isEmpty() || theirs.isEmpty() ? foreignKey(edges, table, own, name) : null;
        if (foreign != null) {
            own = foreign.properties();
            theirs = theirs.isEmpty() ? foreign.parentProperties() : theirs;
        } else if (theirs.isEmpty()) {
            theirs = target.key();
        }
        own = own.isEmpty() && edges.label() == table.label() ? theirs : own;
        if (own.isEmpty() || own.size() != theirs.size()) {
            throw Refusals.meaningless(
                    name.at(),
                    (own.isEmpty()
                                    ? edges.name() + " has no foreign key to " + table.name() + "."
                                    : "The key has " + own.size() + " columns, but refers to " + theirs.size() + " of "
                                            + table.name() + ".")
                            + " Write KEY (its columns) REFERENCES " + name.text() + " (as many columns).");
        }
        IndexDefinition index = uniqueIndex(table, theirs, name);
        IntList ordered = new IntArrayList();
        for (int referenced : index.properties()) {
            TableColumn column = edges.columnWith(own.getInt(theirs.indexOf(referenced)));
            requireSameKind(column, table.columnWith(referenced), name);
            ordered.add(column.property());
        }
        return new EdgeTable.Reference(vertices.indexOf(target), ordered, index);
    }

    /** The one foreign key to the parent, on the given columns if there are any. */
    private static Constraint.@Nullable ForeignKey foreignKey(Table child, Table parent, IntList columns, Name place) {
        List<Constraint.ForeignKey> keys = child.foreignKeys().stream()
                .filter(key -> key.parent() == parent.label()
                        && (columns.isEmpty() || key.properties().equals(columns)))
                .toList();
        if (keys.size() > 1) {
            throw Refusals.meaningless(
                    place.at(),
                    child.name() + " has " + keys.size() + " foreign keys to " + parent.name()
                            + ". Choose one with KEY (...) REFERENCES " + place.text() + " (...).");
        }
        return keys.isEmpty() ? null : keys.get(0);
    }

    private static void requireSameKind(TableColumn own, TableColumn referenced, Name place) {
        if (own.type().kind() == null || own.type().kind() != referenced.type().kind()) {
            throw place.at()
                    .error(
                            ErrorCode.TYPE_ERROR,
                            "The " + own.type() + " column " + own.name() + " cannot refer to the " + referenced.type()
                                    + " column " + referenced.name() + ". Both need one kind of value, and not JSON.");
        }
    }

    private IndexDefinition uniqueIndex(Table table, IntList columns, Name place) {
        for (IndexDefinition index : tables.indexesOf(table)) {
            if (index.unique()
                    && index.state() == IndexDefinition.State.READY
                    && index.properties().size() == columns.size()
                    && index.properties().containsAll(columns)) {
                return index;
            }
        }
        List<String> names = table.namesOf(columns);
        throw Refusals.meaningless(
                place.at(),
                "The table " + table.name() + " has no primary key or unique index on " + Names.spell(names)
                        + ", so these columns do not identify a vertex. Add one: CREATE UNIQUE INDEX "
                        + Names.spell(table.name() + "_" + String.join("_", names) + "_key") + " ON "
                        + Names.spell(table.name()) + " " + Names.spell(names));
    }

    private static IntList columns(Table table, List<Name> names) {
        IntList columns = new IntArrayList();
        for (Name name : names) {
            int column = TableNames.column(table, name).property();
            if (columns.contains(column)) {
                throw Refusals.meaningless(name.at(), "The key has " + name.text() + " twice. Keep one.");
            }
            columns.add(column);
        }
        return columns;
    }
}
