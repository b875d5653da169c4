package dev.pergola.query.export;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.Locale;

/** What an export is written as. */
public enum ExportFormat {
    JSON,
    GRAPHML,
    /** A folder of files or, as a stream, a ZIP archive of them. No text in them is a formula to a spreadsheet. */
    CSV,
    /** The same without the apostrophes that guard against formulas, for programs. */
    RAW_CSV;

    public boolean isFolder() {
        return this == CSV || this == RAW_CSV;
    }

    /** The format that {@code --format} and {@code --raw} mean. */
    public static ExportFormat named(String name, boolean raw) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "json" -> JSON;
            case "graphml" -> GRAPHML;
            case "csv" -> raw ? RAW_CSV : CSV;
            default ->
                throw new CodedException(
                        ErrorCode.INVALID_ARGUMENT, "An export's format is json, graphml or csv, not '" + name + "'.");
        };
    }

    /** The name that {@link #named} takes. */
    public String text() {
        return isFolder() ? "csv" : name().toLowerCase(Locale.ROOT);
    }
}
