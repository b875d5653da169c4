package dev.pergola.query.function;

import dev.pergola.query.expr.Mismatch;
import dev.pergola.query.format.CellText;
import dev.pergola.query.format.JsonValueReader;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ColumnType;
import dev.pergola.storage.model.ColumnType.Base;
import dev.pergola.storage.value.Blob;
import dev.pergola.storage.value.Decimals;
import dev.pergola.storage.value.Literals;
import dev.pergola.storage.value.ValueKind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names of the types that columns have, and what a value becomes when it is stored in a column. */
public final class ColumnTypes {
    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private static final Pattern SPELLING = Pattern.compile("[a-z0-9 ]+(\\(\\d{1,9}(,\\d{1,9})?\\))?");

    private ColumnTypes() {}

    /** A type as the parser spells it: in lower case, and ending in its sizes, such as {@code decimal(10,2)}. */
    public static ColumnType parse(String spelled, Position at) {
        String[] parts = spelled.split("[(,)]", -1);
        Base base = SPELLING.matcher(spelled).matches() ? baseOf(parts[0]) : null;
        if (base == null) {
            throw at.error(
                    ErrorCode.SEMANTIC_ERROR,
                    "There is no type " + spelled + ". The types are "
                            + String.join(
                                    ", ",
                                    Arrays.stream(Base.values()).map(Base::name).toList()) + ".");
        } else if (parts.length == 1 || (base != Base.VARCHAR && base != Base.DECIMAL)) {
            return ColumnType.of(base);
        }
        int size = Integer.parseInt(parts[1]);
        int scale = parts.length > 3 ? Integer.parseInt(parts[2]) : 0;
        if (size < 1 || (base == Base.VARCHAR ? parts.length > 3 : size > Decimals.MAX_DIGITS || scale > size)) {
            throw at.error(
                    ErrorCode.SEMANTIC_ERROR,
                    base == Base.VARCHAR
                            ? "A text takes one length of at least 1, as in VARCHAR(20)."
                            : "A decimal has from 1 to " + Decimals.MAX_DIGITS
                                    + " digits, and no more than that after the point, as in DECIMAL(10,2).");
        }
        return new ColumnType(base, size, scale);
    }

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

    /** {@code CAST} to the type. Unlike a column, it cuts a text to its length. */
    public static ScalarFunction cast(ColumnType type) {
        Conversion conversion = conversionTo(type.base());
        String name = "cast_as_"
                + type.toString()
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[(,]", "_")
                        .replace(")", "");
        return ScalarFunction.define(name + "(value)", "", "", "", in -> {
            Object converted = conversion.convert(in);
            if (converted instanceof String text && type.size() > 0) {
                return Texts.slice(text, 0, type.size());
            }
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
            return kind.rank() >= ValueKind.VERTEX.rank() || value instanceof Blob ? null : CellText.of(value);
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
            case TIMESTAMP -> Conversion.DATETIME;
            case BLOB -> Conversion.BYTES;
            case JSON -> Conversion.JSON;
        };
    }

    private static @Nullable Base baseOf(String name) {
        return switch (name) {
            case "smallint", "int2", "tinyint" -> Base.SMALLINT;
            case "integer", "int", "int4" -> Base.INTEGER;
            case "int8", "long" -> Base.BIGINT;
            case "float4", "float8" -> Base.DOUBLE;
            case "varchar", "character varying", "nvarchar", "char", "character", "nchar", "bpchar" -> Base.VARCHAR;
            case "clob" -> Base.TEXT;
            case "uuid" -> Base.UUID;
            case "timestamp without time zone" -> Base.TIMESTAMP;
            case "binary" -> Base.BLOB;
            default -> {
                Conversion conversion = Conversion.find(name);
                yield conversion == Conversion.INTEGER
                        ? Base.BIGINT
                        : Arrays.stream(Base.values())
                                .filter(base -> conversionTo(base) == conversion)
                                .findFirst()
                                .orElse(null);
            }
        };
    }
}
