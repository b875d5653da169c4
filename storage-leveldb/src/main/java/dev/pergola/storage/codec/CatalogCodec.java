package dev.pergola.storage.codec;

import dev.pergola.storage.model.ColumnType;
import dev.pergola.storage.model.Constraint;
import dev.pergola.storage.model.Definition;
import dev.pergola.storage.model.Table;
import dev.pergola.storage.model.TableCatalog;
import dev.pergola.storage.model.TableColumn;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;

/** The definitions of tables, views and mappings, which end the schema's record in the tables' keyspace. */
final class CatalogCodec {
    private static final int LAYOUT = 1;
    private static final int UNIQUE = 0;
    private static final int PRIMARY_KEY = 1;
    private static final int FOREIGN_KEY = 2;
    private static final int CHECK = 3;
    private static final int NOT_NULL = 1;
    private static final int HAS_DEFAULT = 2;
    private static final int IDENTITY = 4;
    private static final List<ColumnType.Base> TYPES = List.of(ColumnType.Base.values());
    private static final List<Constraint.Action> ACTIONS = List.of(Constraint.Action.values());

    private CatalogCodec() {}

    static void write(ByteWriter out, TableCatalog catalog) {
        out.putByte(LAYOUT);
        out.putAll(catalog.tables(), table -> {
            out.putText(table.name()).putNumber(table.label());
            out.putAll(table.columns(), column -> write(out, column));
            out.putAll(table.constraints(), constraint -> write(out, constraint));
        });
        out.putAll(catalog.views(), view -> write(out, view));
        out.putAll(catalog.mappings(), mapping -> write(out, mapping));
        out.putNumber(catalog.nextCounter());
        if (!catalog.imports().isEmpty()) {
            out.putAll(
                    catalog.imports(),
                    done -> out.putNumber(done.label()).putText(done.digest()).putNumber(done.rows()));
        }
    }

    static TableCatalog read(ByteReader in) {
        in.expectVersion(LAYOUT, "a catalog of tables");
        return new TableCatalog(
                in.getAll(() -> readTable(in)),
                in.getAll(() -> readDefinition(in)),
                in.getAll(() -> readDefinition(in)),
                in.getInt(),
                in.atEnd()
                        ? List.of()
                        : in.getAll(() -> new TableCatalog.Import(in.getInt(), in.getText(), in.getNumber())));
    }

    private static Table readTable(ByteReader in) {
        return new Table(
                in.getText(), in.getInt(), in.getAll(() -> readColumn(in)), in.getAll(() -> readConstraint(in)));
    }

    private static void write(ByteWriter out, TableColumn column) {
        ColumnType type = column.type();
        String defaultText = column.defaultText();
        TableColumn.Identity identity = column.identity();
        out.putText(column.name()).putNumber(column.property());
        out.putByte(TYPES.indexOf(type.base())).putNumber(type.size()).putNumber(type.scale());
        out.putByte((column.notNull() ? NOT_NULL : 0)
                | (defaultText == null ? 0 : HAS_DEFAULT)
                | (identity == null ? 0 : IDENTITY));
        if (defaultText != null) {
            out.putText(defaultText);
        }
        if (identity != null) {
            out.putNumber(identity.counter()).putSigned(identity.start()).putSigned(identity.increment());
            out.putByte(identity.always() ? 1 : 0);
        }
    }

    private static TableColumn readColumn(ByteReader in) {
        String name = in.getText();
        int property = in.getInt();
        ColumnType type = new ColumnType(SchemaCodec.choose(TYPES, in), in.getInt(), in.getInt());
        int flags = in.getByte();
        return new TableColumn(
                name,
                property,
                type,
                (flags & NOT_NULL) != 0,
                (flags & HAS_DEFAULT) == 0 ? null : in.getText(),
                (flags & IDENTITY) == 0
                        ? null
                        : new TableColumn.Identity(in.getInt(), in.getSigned(), in.getSigned(), in.getByte() != 0));
    }

    private static void write(ByteWriter out, Constraint constraint) {
        RecordCodec.writeIds(out.putText(constraint.name()), constraint.properties());
        if (constraint instanceof Constraint.Key key) {
            out.putByte(key.primary() ? PRIMARY_KEY : UNIQUE).putNumber(key.index());
        } else if (constraint instanceof Constraint.ForeignKey key) {
            out.putByte(FOREIGN_KEY).putNumber(key.index()).putNumber(key.parent());
            RecordCodec.writeIds(out, key.parentProperties()).putNumber(key.parentIndex());
            out.putByte(ACTIONS.indexOf(key.onDelete())).putByte(ACTIONS.indexOf(key.onUpdate()));
        } else if (constraint instanceof Constraint.Check check) {
            out.putByte(CHECK).putText(check.text());
        }
    }

    private static Constraint readConstraint(ByteReader in) {
        String name = in.getText();
        IntList properties = RecordCodec.readIds(in);
        int tag = in.getByte();
        return switch (tag) {
            case UNIQUE, PRIMARY_KEY -> new Constraint.Key(name, properties, in.getInt(), tag == PRIMARY_KEY);
            case FOREIGN_KEY ->
                new Constraint.ForeignKey(
                        name,
                        properties,
                        in.getInt(),
                        in.getInt(),
                        RecordCodec.readIds(in),
                        in.getInt(),
                        SchemaCodec.choose(ACTIONS, in),
                        SchemaCodec.choose(ACTIONS, in));
            case CHECK -> new Constraint.Check(name, properties, in.getText());
            default -> throw ByteReader.damaged("a constraint cannot be read");
        };
    }

    private static void write(ByteWriter out, Definition definition) {
        out.putText(definition.name()).putText(definition.text()).putAll(definition.columns(), out::putText);
        out.putNumber(definition.propertyLimit());
    }

    private static Definition readDefinition(ByteReader in) {
        return new Definition(in.getText(), in.getText(), in.getAll(in::getText), in.getInt());
    }
}
