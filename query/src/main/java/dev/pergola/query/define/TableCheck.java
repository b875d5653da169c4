package dev.pergola.query.define;

import dev.pergola.query.bind.Mappings;
import dev.pergola.query.syntax.Position;
import dev.pergola.query.table.Link;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.IdCursor;
import dev.pergola.storage.check.Damage;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.Definition;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.Table;
import dev.pergola.storage.model.TableColumn;
import dev.pergola.storage.value.Literals;
import dev.pergola.storage.value.ValueKind;
import dev.pergola.storage.value.ValueVector;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;

/** Checks what a check of keys cannot: that rows keep their types, NOT NULL and foreign keys, and that mappings fit. */
public final class TableCheck {
    private static final int ROWS_PER_CALL = 1024;

    private final GraphReader tables;
    private final BiConsumer<Damage, String> report;
    private final BooleanSupplier cancelled;

    private TableCheck(GraphReader tables, BiConsumer<Damage, String> report, BooleanSupplier cancelled) {
        this.tables = tables;
        this.report = report;
        this.cancelled = cancelled;
    }

    /** It reads through pages and indexes, so those must have been found sound. */
    public static void run(GraphReader tables, BiConsumer<Damage, String> report, BooleanSupplier cancelled) {
        Schema schema = tables.schema();
        schema.catalog().tables().forEach(new TableCheck(tables, report, cancelled)::check);
        for (Definition mapping : schema.catalog().mappings()) {
            try {
                Mappings.find(schema, mapping.name(), true);
            } catch (CodedException broken) {
                report.accept(
                        Damage.BROKEN_MAPPING,
                        "the property graph " + mapping.name() + " does not fit its tables. "
                                + Position.reasonOf(broken));
            }
        }
    }

    private void check(Table table) {
        List<Link> links = table.foreignKeys().stream()
                .map(key -> Link.of(table, key, tables.schema()))
                .toList();
        IdCursor rows = tables.scanVertices(table.label(), 1, tables.vertexIdLimit());
        ValueVector ids = new ValueVector();
        for (boolean more = true; more; ids.clear()) {
            if (cancelled.getAsBoolean()) {
                throw new CodedException(ErrorCode.CANCELLED, "The check was cancelled.");
            }
            more = rows.appendNext(ids, ROWS_PER_CALL);
            for (int i = 0; i < ids.size(); i++) {
                check(
                        table,
                        links,
                        Objects.requireNonNull(tables.vertex(ids.bits()[i])).properties());
            }
        }
    }

    private void check(Table table, List<Link> links, PropertyMap row) {
        for (TableColumn column : table.columns()) {
            Object value = row.get(column.property());
            ValueKind kind = column.type().kind();
            if (value == null ? column.notNull() : kind != null && kind != ValueKind.of(value)) {
                report.accept(
                        Damage.BROKEN_CONSTRAINT,
                        "the column " + table.name() + "." + column.name() + " cannot hold its value "
                                + Literals.show(value));
            }
        }
        for (Link link : links) {
            List<Object> missing = link.missingParent(row, tables);
            if (missing != null) {
                report.accept(Damage.BROKEN_CONSTRAINT, Position.reasonOf(link.noParent(missing)));
            }
        }
    }
}
