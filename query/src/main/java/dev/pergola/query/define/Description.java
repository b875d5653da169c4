package dev.pergola.query.define;

import dev.pergola.query.bind.TableNames;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.TableStatement;
import dev.pergola.query.table.Link;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.model.ColumnType;
import dev.pergola.storage.model.Constraint;
import dev.pergola.storage.model.Definition;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.Table;
import dev.pergola.storage.model.TableCatalog;
import dev.pergola.storage.model.TableColumn;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code SHOW} and {@code DESCRIBE} say of tables and views. */
public record Description(List<String> columns, List<List<?>> rows) {
    /** The function gives the schema of a native graph that a view reads; null names the current one. */
    public static Description of(
            TableStatement.Show show, GraphReader tables, Function<@Nullable Name, Schema> graphs) {
        ViewColumns queries = new ViewColumns(graphs);
        TableCatalog catalog = tables.schema().catalog();
        Name name = show.table();
        Definition view = name == null ? null : catalog.view(name.text(), name.quoted());
        if (view != null) {
            return of(show.subject(), List.of(), List.of(view), tables, queries);
        }
        return name == null
                ? of(
                        show.subject(),
                        sorted(catalog.tables(), Table::name),
                        sorted(catalog.views(), Definition::name),
                        tables,
                        queries)
                : of(show.subject(), List.of(TableNames.table(catalog, name)), List.of(), tables, queries);
    }

    private static Description of(
            TableStatement.Subject subject,
            List<Table> tables,
            List<Definition> views,
            GraphReader reader,
            ViewColumns queries) {
        Schema schema = reader.schema();
        return switch (subject) {
            case TABLES ->
                of(
                        "name type rows",
                        tables.stream()
                                .map(table ->
                                        row(table.name(), "table", reader.count(ElementKind.VERTEX, table.label()))),
                        views.stream().map(view -> row(view.name(), "view", null)));
            case VIEWS ->
                of(
                        "name columns query",
                        Stream.empty(),
                        views.stream().map(view -> row(view.name(), view.columns(), view.text())));
            case COLUMNS ->
                of(
                        "name type nullable default identity key",
                        tables.stream()
                                .flatMap(table -> table.columns().stream().map(column -> row(table, column))),
                        views.stream().flatMap(view -> rows(view, queries.typesOf(view, schema))));
            case INDEXES ->
                of(
                        "name table columns unique state type",
                        tables.stream()
                                .flatMap(table -> sorted(schema.allIndexesOf(table), IndexDefinition::name).stream()
                                        .map(index -> row(table, index))),
                        Stream.empty());
            case CONSTRAINTS ->
                of(
                        "table name kind columns index referenced_table referenced_columns on_delete on_update definition",
                        tables.stream()
                                .flatMap(table ->
                                        table.constraints().stream().map(constraint -> row(table, constraint, schema))),
                        Stream.empty());
            case DEFINITION ->
                of(
                        "statement",
                        tables.stream()
                                .flatMap(table -> TableText.statements(table, schema))
                                .map(text -> row(text)),
                        views.stream().map(view -> row(TableText.statement(view))));
        };
    }

    private static Description of(String columns, Stream<List<Object>> ofTables, Stream<List<Object>> ofViews) {
        return new Description(
                List.of(columns.split(" ", -1)),
                Stream.<List<?>>concat(ofTables, ofViews).toList());
    }

    private static Stream<List<Object>> rows(Definition view, List<@Nullable ColumnType> types) {
        return IntStream.range(0, types.size())
                .mapToObj(
                        i -> row(view.columns().get(i), Objects.toString(types.get(i), null), true, null, null, null));
    }

    private static List<Object> row(Table table, TableColumn column) {
        TableColumn.Identity identity = column.identity();
        String keys = table.constraints(Constraint.Indexed.class).stream()
                .filter(key -> key.properties().contains(column.property()))
                .map(TableText::kindOf)
                .distinct()
                .collect(Collectors.joining(", "));
        return row(
                column.name(),
                column.type().toString(),
                !column.notNull(),
                column.defaultText(),
                identity == null ? null : TableText.generation(identity),
                keys.isEmpty() ? null : keys);
    }

    private static List<Object> row(Table table, IndexDefinition index) {
        return row(
                index.name(),
                table.name(),
                table.namesOf(index.properties()),
                index.unique(),
                index.state() == IndexDefinition.State.READY ? "ready" : "building",
                index.type());
    }

    private static List<Object> row(Table table, Constraint constraint, Schema schema) {
        Link link = constraint instanceof Constraint.ForeignKey key ? Link.of(table, key, schema) : null;
        return row(
                table.name(),
                constraint.name(),
                TableText.kindOf(constraint).toLowerCase(Locale.ROOT),
                table.namesOf(constraint.properties()),
                constraint instanceof Constraint.Indexed indexed
                        ? schema.indexWith(indexed.index()).name()
                        : null,
                link == null ? null : link.parent().name(),
                link == null ? null : link.parent().namesOf(link.key().parentProperties()),
                link == null ? null : TableText.words(link.key().onDelete()),
                link == null ? null : TableText.words(link.key().onUpdate()),
                TableText.of(constraint, table, schema));
    }

    private static List<Object> row(@Nullable Object... values) {
        return Arrays.asList(values);
    }

    private static <T> List<T> sorted(List<T> items, Function<T, String> name) {
        return items.stream()
                .sorted(Comparator.comparing(name, String.CASE_INSENSITIVE_ORDER))
                .toList();
    }
}
