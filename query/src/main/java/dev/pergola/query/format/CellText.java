package dev.pergola.query.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.pergola.storage.value.DateTimes;
import dev.pergola.storage.value.ValueKind;
import java.math.BigDecimal;
import java.time.LocalTime;

/** A value as the text of one cell: what JSON has for it, without the quotes around a string. */
public final class CellText {
    private CellText() {}

    public static String of(Object value) {
        return switch (ValueKind.of(value)) {
            case NULL, BOOLEAN, INTEGER, TEXT, DATETIME, DATE, BLOB -> value.toString();
            case TIME -> DateTimes.textOf((LocalTime) value);
            case DECIMAL -> ((BigDecimal) value).toPlainString();
            // Double.toString picks different digits on JDK 17 and on later ones.
            case FLOAT -> NumberOutput.toString((double) (Double) value, true);
            case LIST, MAP, VERTEX, EDGE, PATH ->
                new String(Json.bytes(json -> JsonValueWriter.PLAIN.write(json, value)), UTF_8);
        };
    }
}
