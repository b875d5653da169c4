package dev.pergola.query.define;

import dev.pergola.query.syntax.Names;
import dev.pergola.query.table.Link;
import dev.pergola.storage.model.Constraint;
import dev.pergola.storage.model.Definition;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.SearchOptions;
import dev.pergola.storage.model.Table;
import dev.pergola.storage.model.TableColumn;
import dev.pergola.storage.value.Literals;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes definitions as the statements that would make them. */
final class TableText {
    private TableText() {}

    /** {@code CREATE TABLE}, and a {@code CREATE INDEX} for each index that no constraint brings along. */
    static Stream<String> statements(Table table, Schema schema) {
        String create = Stream.concat(
                        table.columns().stream().map(TableText::of),
                        table.constraints().stream()
                                .map(constraint -> "CONSTRAINT " + Names.spell(constraint.name()) + " "
                                        + of(constraint, table, schema)))
                .collect(Collectors.joining(", ", "CREATE TABLE " + Names.spell(table.name()) + " (", ")"));
        return Stream.concat(
                Stream.of(create),
                schema.allIndexesOf(table).stream()
                        .filter(index -> table.constraint(index.name()) == null)
                        .map(index -> statement(index, table)));
    }

    private static String statement(IndexDefinition index, Table table) {
        SearchOptions search = index.search();
        String text = "INDEX " + Names.spell(index.name()) + " ON " + Names.spell(table.name()) + " "
                + Names.spell(table.namesOf(index.properties()));
        if (search == null) {
            return (index.unique() ? "CREATE UNIQUE " : "CREATE ") + text;
        }
        return search.toMap().entrySet().stream()
                .map(option -> option.getKey() + " => " + Literals.show(option.getValue()))
                .collect(Collectors.joining(
                        ", ", "CREATE " + search.type().toUpperCase(Locale.ROOT) + " " + text + " OPTIONS (", ")"));
    }

    static String statement(Definition view) {
        return "CREATE VIEW " + Names.spell(view.name()) + " " + Names.spell(view.columns()) + " AS " + view.text();
    }

    static String of(Constraint constraint, Table table, Schema schema) {
        if (constraint instanceof Constraint.Check check) {
            return "CHECK (" + check.text() + ")";
        }
        String text = kindOf(constraint) + " " + Names.spell(table.namesOf(constraint.properties()));
        if (!(constraint instanceof Constraint.ForeignKey key)) {
            return text;
        }
        Table parent = Link.of(table, key, schema).parent();
        return text + " REFERENCES " + Names.spell(parent.name()) + " "
                + Names.spell(parent.namesOf(key.parentProperties())) + action("DELETE", key.onDelete())
                + action("UPDATE", key.onUpdate());
    }

    static String kindOf(Constraint constraint) {
        if (constraint instanceof Constraint.Key key) {
            return key.primary() ? "PRIMARY KEY" : "UNIQUE";
        }
        return constraint instanceof Constraint.ForeignKey ? "FOREIGN KEY" : "CHECK";
    }

    static String generation(TableColumn.Identity identity) {
        return identity.always() ? "ALWAYS" : "BY DEFAULT";
    }

    static String words(Constraint.Action action) {
        return action.name().replace('_', ' ');
    }

    private static String of(TableColumn column) {
        TableColumn.Identity identity = column.identity();
        return Names.spell(column.name()) + " " + column.type()
                + (identity == null
                        ? ""
                        : " GENERATED " + generation(identity) + " AS IDENTITY (START WITH " + identity.start()
                                + " INCREMENT BY " + identity.increment() + ")")
                + (column.defaultText() == null ? "" : " DEFAULT " + column.defaultText())
                + (column.notNull() ? " NOT NULL" : "");
    }

    private static String action(String event, Constraint.Action action) {
        return action == Constraint.Action.NO_ACTION ? "" : " ON " + event + " " + words(action);
    }
}
