package dev.pergola.query.export;

import dev.pergola.query.format.CellText;
import dev.pergola.storage.value.ValueKind;
import java.util.Locale;

/** The type that a CSV column or a GraphML key declares. */
enum ExportType {
    LONG,
    DOUBLE,
    BOOLEAN,
    STRING,
    DATETIME,
    BLOB,
    /** Holds any value. */
    JSON;

    static ExportType of(Object value) {
        return switch (ValueKind.of(value)) {
            case INTEGER -> LONG;
            case FLOAT -> DOUBLE;
            case BOOLEAN -> BOOLEAN;
            case TEXT -> STRING;
            case DATETIME -> DATETIME;
            case BLOB -> BLOB;
            default -> JSON;
        };
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    String text(Object value) {
        return this == JSON ? ExportText.json(value) : CellText.of(value);
    }
}
