package dev.pergola.query.function;

import dev.pergola.query.expr.Mismatch;
import dev.pergola.query.format.CellText;
import dev.pergola.query.format.JsonValueReader;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.model.ColumnType;
import dev.pergola.storage.model.ColumnType.Base;
import dev.pergola.storage.value.Blob;
import dev.pergola.storage.value.Literals;
import dev.pergola.storage.value.ValueKind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a value becomes when it is stored in a column, or cast to the type of one. */
public final class ColumnTypes {
    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private ColumnTypes() {}

    /**
     * The value as a column of this type holds it. Text is read as the type, and numbers are rounded to it. JSON's null is NULL.
     *
     * @param column how messages call the column
     * @throws CodedException {@code type_error} if the value does not fit
     */
    public static @Nullable Object fit(Object value, ColumnType type, String column) {
        if (type.base() == Base.JSON) {
            return value instanceof String text
                    ? JsonValueReader.TAGGED.read(
                            text.getBytes(StandardCharsets.UTF_8),
                            "The text " + Literals.show(text) + " for the JSON column " + column)
                    : value;
        }
        Object fitted = read(value, type);
        if (fitted == null) {
            throw Mismatch.of(Position.NONE, "The column " + column + " needs a value that fits " + type, value);
        }
        return fitted;
    }

    /** The value in a type, or null if it does not fit. Text that is no JSON is an error for that type. */
    public static @Nullable Object read(Object value, ColumnType type) {
        if (type.base() == Base.JSON) {
            return fit(value, type, "in this comparison");
        }
        try {
            Object converted = convert(value, type);
            return converted == null ? null : sized(converted, type);
        } catch (ArithmeticException tooLarge) {
            return null;
        }
    }

    /**
     * {@code CAST} to the type. It converts more kinds than a column does, and then checks the result as a column would.
     * As in ISO SQL, only a value that was text already is cut to the type's length.
     */
    public static ScalarFunction cast(ColumnType type) {
        Conversion conversion = conversionTo(type.base());
        String name = "cast_as_"
                + type.toString()
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[(,]", "_")
                        .replace(")", "");
        return ScalarFunction.define(name + "(value)", "", "", "", in -> {
            if (type.base() == Base.VARCHAR && type.size() > 0 && in.get(0) instanceof String text) {
                return Texts.slice(text, 0, type.size());
            }
            Object converted = conversion.convert(in);
            Object fitted = converted == null ? null : sized(converted, type);
            if (fitted == null && converted != null) {
                throw in.mismatch("CAST needs a value that fits " + type, converted);
            }
            return fitted;
        });
    }

    private static @Nullable Object convert(Object value, ColumnType type) {
        ValueKind kind = ValueKind.of(value);
        if (kind == type.kind()) {
            return value;
        } else if (type.kind() == ValueKind.TEXT) {
            return kind.isPartOfGraph() || value instanceof Blob ? null : CellText.of(value);
        }
        return kind == ValueKind.BOOLEAN ? null : conversionTo(type.base()).ofScalar(value);
    }

    /** Null if a value of the type's kind lies outside its range. */
    private static @Nullable Object sized(Object value, ColumnType type) {
        int size = type.size();
        if (value instanceof Long whole) {
            long number = whole;
            boolean fits = type.base() == Base.SMALLINT
                    ? number == (short) number
                    : type.base() != Base.INTEGER || number == (int) number;
            return fits ? value : null;
        } else if (value instanceof BigDecimal decimal && size > 0) {
            BigDecimal rounded = decimal.setScale(type.scale(), RoundingMode.HALF_UP);
            return rounded.precision() <= size ? rounded : null;
        } else if (value instanceof String text && type.base() == Base.UUID) {
            return UUID.matcher(text).matches() ? text.toLowerCase(Locale.ROOT) : null;
        } else if (value instanceof String text && size > 0 && text.length() > size) {
            return Texts.length(text) <= size ? text : null;
        }
        return value;
    }

    private static Conversion conversionTo(Base base) {
        return switch (base) {
            case BOOLEAN -> Conversion.BOOLEAN;
            case SMALLINT, INTEGER, BIGINT -> Conversion.INTEGER;
            case DOUBLE -> Conversion.FLOAT;
            case DECIMAL -> Conversion.DECIMAL;
            case TEXT, VARCHAR, UUID -> Conversion.STRING;
            case DATE -> Conversion.DATE;
            case TIME -> Conversion.TIME;
            case TIMESTAMP -> Conversion.DATETIME;
            case BLOB -> Conversion.BYTES;
            case JSON -> Conversion.JSON;
        };
    }
}
