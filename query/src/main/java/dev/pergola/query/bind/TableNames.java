package dev.pergola.query.bind;

import dev.pergola.query.syntax.Name;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.Constraint;
import dev.pergola.storage.model.Definition;
import dev.pergola.storage.model.Table;
import dev.pergola.storage.model.TableCatalog;
import dev.pergola.storage.model.TableColumn;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds the table, column or constraint that a statement names, or says what it may have meant. */
public final class TableNames {
    private TableNames() {}

    public static Table table(TableCatalog catalog, Name name) {
        return table(catalog, name, "");
    }

    /** The same, with a hint for the end of the error that there is none. */
    public static Table table(TableCatalog catalog, Name name, String hint) {
        Table table = catalog.table(name.text(), name.quoted());
        if (table != null) {
            return table;
        } else if (catalog.view(name.text(), name.quoted()) != null) {
            throw Refusals.meaningless(name.at(), name.text() + " is a view, and this needs a table.");
        }
        List<String> known = catalog.tables().stream().map(Table::name).toList();
        throw name.at()
                .error(
                        ErrorCode.TABLE_NOT_FOUND,
                        "There is no table named " + name.text() + "." + Spelling.nearest(name.text(), known) + hint);
    }

    public static Definition view(TableCatalog catalog, Name name) {
        Definition view = catalog.view(name.text(), name.quoted());
        if (view != null) {
            return view;
        } else if (catalog.table(name.text(), name.quoted()) != null) {
            throw Refusals.meaningless(name.at(), name.text() + " is a table, and this needs a view.");
        }
        List<String> known = catalog.views().stream().map(Definition::name).toList();
        throw name.at()
                .error(
                        ErrorCode.TABLE_NOT_FOUND,
                        "There is no view named " + name.text() + "." + Spelling.nearest(name.text(), known));
    }

    public static TableColumn column(Table table, Name name) {
        TableColumn column = table.column(name.text(), name.quoted());
        if (column == null) {
            List<String> known = table.columns().stream().map(TableColumn::name).toList();
            throw name.at()
                    .error(
                            ErrorCode.COLUMN_NOT_FOUND,
                            table.name() + " has no column " + name.text() + "."
                                    + Spelling.nearest(name.text(), known));
        }
        return column;
    }

    public static List<TableColumn> distinctColumns(Table table, List<Name> names) {
        Set<TableColumn> columns = new LinkedHashSet<>();
        for (Name name : names) {
            if (!columns.add(column(table, name))) {
                throw Refusals.meaningless(name.at(), "The column " + name.text() + " is listed twice. List it once.");
            }
        }
        return List.copyOf(columns);
    }

    public static Constraint constraint(Table table, Name name) {
        Constraint constraint = table.constraint(name.text());
        if (constraint == null) {
            throw name.at()
                    .error(
                            ErrorCode.NOT_FOUND,
                            table.name() + " has no constraint named " + name.text()
                                    + ". SHOW CONSTRAINTS lists them.");
        }
        return constraint;
    }
}
