package dev.pergola.query.define;

import dev.pergola.query.bind.Binder;
import dev.pergola.query.bind.BoundQuery;
import dev.pergola.query.bind.MappingUse;
import dev.pergola.query.bind.Mappings;
import dev.pergola.query.bind.NativeStars;
import dev.pergola.query.mapping.Mapping;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.QueryParser;
import dev.pergola.query.syntax.Statement;
import dev.pergola.query.syntax.TableStatement;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ColumnType;
import dev.pergola.storage.model.Definition;
import dev.pergola.storage.model.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Binds the queries of views. The function gives a native graph's schema; null names the current graph. */
record ViewColumns(Function<@Nullable Name, Schema> graphs) {
    /** The names of the query's columns. Throws if it means nothing on this schema of the tables. */
    List<String> of(String query, Schema tables) {
        Statement.Run run = parse(query);
        BoundQuery bound = bind(run, tables);
        if (bound.parameters().needsValues()) {
            throw run.at()
                    .error(ErrorCode.SEMANTIC_ERROR, "A view can have no parameter. Filter its rows where it is used.");
        }
        return bound.columnNames();
    }

    /** The text to store for a query, whose columns no later write to a graph can change. */
    String lasting(String query, Schema tables) {
        return NativeStars.spelledOut(query, tables, schemasWith(tables));
    }

    /** For each of the view's columns. None has a type while the view is broken, as by dropping a native graph. */
    List<@Nullable ColumnType> typesOf(Definition view, Schema tables) {
        List<@Nullable ColumnType> unknown = Collections.nCopies(view.columns().size(), null);
        try {
            List<@Nullable ColumnType> types =
                    bind(parse(view.text()), seenBy(view, tables)).columnTypes();
            return types.size() == unknown.size() ? types : unknown;
        } catch (CodedException broken) {
            return unknown;
        }
    }

    /** What a sound view would lose if one of the tables' mappings were replaced by another; null if nothing. */
    @Nullable
    String lossOf(Definition view, Schema tables, Mapping next) {
        Schema seen = seenBy(view, tables);
        Mapping mapping = Objects.requireNonNull(Mappings.find(seen, next.name(), true));
        MappingUse use = MappingUse.of(parse(view.text()), mapping, seen, schemasWith(seen));
        return use == null ? null : use.lossIn(next);
    }

    static Schema seenBy(Definition view, Schema tables) {
        return tables.withCatalog(tables.catalog().asSeenBy(view));
    }

    /** The table that has the query's columns, with their types and no constraint. */
    TableStatement.CreateTable tableFor(TableStatement.CreateTableAs create, Schema tables) {
        BoundQuery bound = bind(create.query(), tables);
        List<TableStatement.Part> parts = new ArrayList<>();
        for (String column : bound.columnNames()) {
            ColumnType type = bound.columnTypes().get(parts.size());
            if (type == null) {
                throw create.at()
                        .error(
                                ErrorCode.TYPE_ERROR,
                                "The type of the column " + column
                                        + " shows only in its values. Give it one with CAST(... AS type).");
            }
            parts.add(TableStatement.Column.plain(column, type.toString().toLowerCase(Locale.ROOT), create.at()));
        }
        return new TableStatement.CreateTable(create.table(), false, parts, create.at());
    }

    private BoundQuery bind(Statement.Run query, Schema tables) {
        return Binder.bind(query, tables, schemasWith(tables));
    }

    private static Statement.Run parse(String query) {
        return (Statement.Run) QueryParser.parse(query).get(0).statement();
    }

    private Function<@Nullable Name, Schema> schemasWith(Schema tables) {
        return name -> {
            Mapping mapping = name == null ? null : Mappings.find(tables, name.text(), name.quoted());
            return mapping == null ? graphs.apply(name) : mapping.schema();
        };
    }
}
