package dev.pergola.jdbc;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;

import dev.pergola.query.format.CellText;
import dev.pergola.storage.value.Blob;
import dev.pergola.storage.value.DateTimes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.Clob;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.UUID;
import javax.sql.rowset.serial.SerialBlob;
import javax.sql.rowset.serial.SerialClob;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Converts between Pergola's values and JDBC's classes. A number that does not fit is an error, never cut short. */
final class Conversions {
    /** One more than the largest record, so that a longer stream is refused without being read whole. */
    private static final int MAX_STREAM_LENGTH = (16 << 20) + 1;

    private interface Conversion {
        Object of(Object value) throws SQLException;
    }

    private static final Map<Class<?>, Conversion> BY_CLASS = Map.ofEntries(
            entry(Object.class, Conversions::standard),
            entry(String.class, Conversions::text),
            entry(Boolean.class, Conversions::truth),
            entry(Byte.class, value -> decimal(value).byteValueExact()),
            entry(Short.class, value -> decimal(value).shortValueExact()),
            entry(Integer.class, value -> Math.toIntExact(whole(value))),
            entry(Long.class, Conversions::whole),
            entry(Float.class, value -> (float) real(value)),
            entry(Double.class, Conversions::real),
            entry(BigDecimal.class, Conversions::decimal),
            entry(BigInteger.class, value -> decimal(value).toBigIntegerExact()),
            entry(Instant.class, Conversions::instant),
            entry(Timestamp.class, value -> Timestamp.from(instant(value))),
            entry(OffsetDateTime.class, Conversions::inUtc),
            entry(ZonedDateTime.class, value -> inUtc(value).toZonedDateTime()),
            entry(LocalDateTime.class, value -> inUtc(value).toLocalDateTime()),
            entry(LocalDate.class, value -> inUtc(value).toLocalDate()),
            entry(Date.class, value -> Date.valueOf(inUtc(value).toLocalDate())),
            entry(LocalTime.class, Conversions::timeOfDay),
            entry(Time.class, value -> timeAt(timeOfDay(value), TimeZone.getDefault())),
            entry(UUID.class, value -> UUID.fromString(text(value))),
            entry(byte[].class, Conversions::bytes),
            entry(InputStream.class, value -> new ByteArrayInputStream(bytes(value))),
            entry(Reader.class, value -> new StringReader(text(value))),
            entry(java.sql.Blob.class, value -> new SerialBlob(bytes(value))),
            entry(Clob.class, value -> new SerialClob(text(value).toCharArray())),
            entry(Array.class, value -> JdbcArray.of((List<?>) value)));

    /** A primitive type has the conversion of its wrapper, and any other class takes its own instances. */
    private static final ClassValue<Conversion> CONVERSIONS = new ClassValue<>() {
        @Override
        protected Conversion computeValue(Class<?> type) {
            return BY_CLASS.getOrDefault(MethodType.methodType(type).wrap().returnType(), type::cast);
        }
    };

    private Conversions() {}

    static Object to(Class<?> type, Object value) throws SQLException {
        try {
            return CONVERSIONS.get(type).of(value);
        } catch (ArithmeticException | IllegalArgumentException | ClassCastException | DateTimeException e) {
            throw SqlErrors.of(
                    e instanceof ArithmeticException ? SqlErrors.OUT_OF_RANGE : SqlErrors.CANNOT_CONVERT,
                    "This " + SqlType.of(value) + " value cannot be converted to " + type.getSimpleName()
                            + " without loss. Use getObject, or CAST it.");
        }
    }

    /** Replaces JDBC's own classes with values. Whatever else is passed on, for the database to take or refuse. */
    static Object toParameter(Object value) throws SQLException {
        if (value instanceof Long || value instanceof String) {
            return value;
        } else if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return ((Number) value).longValue();
        } else if (value instanceof Float number) {
            return Double.valueOf(number.toString());
        } else if (value instanceof Date date) {
            return date.toLocalDate();
        } else if (value instanceof Time time) {
            return timeOf(time, TimeZone.getDefault());
        } else if (value instanceof java.util.Date time) {
            return time.toInstant();
        } else if (value instanceof LocalDateTime time) {
            return time.toInstant(ZoneOffset.UTC);
        } else if (value instanceof OffsetDateTime || value instanceof ZonedDateTime) {
            return Instant.from((TemporalAccessor) value);
        } else if (value instanceof byte[] bytes) {
            return new Blob(bytes);
        } else if (value instanceof java.sql.Blob blob) {
            return contentOf(blob.getBinaryStream(), -1, false);
        } else if (value instanceof Clob clob) {
            return contentOf(clob.getCharacterStream(), -1, false);
        } else if (value instanceof Array array) {
            return toParameter(Arrays.asList((Object[]) array.getArray()));
        } else if (value instanceof List<?> items) {
            List<@Nullable Object> values = new ArrayList<>(items.size());
            for (Object item : items) {
                values.add(item == null || item instanceof List<?> ? item : toParameter(item));
            }
            return values;
        }
        return value;
    }

    /** The text of a reader, or the bytes of a stream. A negative length means all of it. */
    static Object contentOf(Object stream, long length, boolean ascii) throws SQLException {
        int most = (int) Math.min(length < 0 ? MAX_STREAM_LENGTH : length, MAX_STREAM_LENGTH);
        try {
            Object content;
            int read;
            if (stream instanceof Reader reader) {
                StringWriter text = new StringWriter();
                read = (int) IOUtils.copyLarge(reader, text, 0, most);
                content = text.toString();
            } else {
                byte[] bytes = ((InputStream) stream).readNBytes(most);
                read = bytes.length;
                content = ascii ? new String(bytes, US_ASCII) : new Blob(bytes);
            }
            if (read == MAX_STREAM_LENGTH || read < length) {
                throw SqlErrors.of(
                        SqlErrors.BAD_ARGUMENT,
                        read == MAX_STREAM_LENGTH
                                ? "The stream is past the limit of 16 MiB for one record."
                                : "The stream ended after " + read + " of the " + length + " that were announced.");
            }
            return content;
        } catch (IOException e) {
            throw new SQLException("The stream of a parameter cannot be read: " + e.getMessage(), "58030", e);
        }
    }

    @SuppressWarnings("JavaUtilDate") // JDBC's own class.
    static LocalDate dayOf(Date date, Calendar calendar) {
        return LocalDate.ofInstant(
                Instant.ofEpochMilli(date.getTime()), calendar.getTimeZone().toZoneId());
    }

    static Date startOf(LocalDate day, Calendar calendar) {
        return new Date(
                day.atStartOfDay(calendar.getTimeZone().toZoneId()).toInstant().toEpochMilli());
    }

    @SuppressWarnings("JavaUtilDate") // JDBC's own class, whose toLocalTime drops the milliseconds.
    static LocalTime timeOf(Time time, TimeZone zone) {
        return LocalTime.ofInstant(Instant.ofEpochMilli(time.getTime()), zone.toZoneId());
    }

    static Time timeAt(LocalTime time, TimeZone zone) {
        return new Time(
                time.atDate(LocalDate.EPOCH).atZone(zone.toZoneId()).toInstant().toEpochMilli());
    }

    private static Object standard(Object value) {
        if (value instanceof Instant time) {
            return Timestamp.from(time);
        } else if (value instanceof LocalDate day) {
            return Date.valueOf(day);
        } else if (value instanceof LocalTime time) {
            return timeAt(time, TimeZone.getDefault());
        }
        return value instanceof Blob blob ? blob.bytes() : value;
    }

    private static String text(Object value) {
        return value instanceof String ? value.toString() : CellText.of(value);
    }

    private static boolean truth(Object value) {
        return switch (text(value).strip().toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> real(value) != 0;
        };
    }

    private static long whole(Object value) {
        return value instanceof Long number ? number : decimal(value).longValueExact();
    }

    private static double real(Object value) {
        return value instanceof Number number
                ? number.doubleValue()
                : decimal(value).doubleValue();
    }

    private static BigDecimal decimal(Object value) {
        if (value instanceof Boolean truth) {
            return truth ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        return value instanceof BigDecimal exact
                ? exact
                : new BigDecimal(
                        text(value instanceof Number ? value : (String) value).strip());
    }

    private static Instant instant(Object value) {
        if (value instanceof LocalDate day) {
            return day.atStartOfDay(ZoneOffset.UTC).toInstant();
        }
        Instant time = value instanceof String text ? DateTimes.parse(text) : (Instant) value;
        if (time == null) {
            throw new IllegalArgumentException("not a date-time");
        }
        return time;
    }

    private static OffsetDateTime inUtc(Object value) {
        return instant(value).atOffset(ZoneOffset.UTC);
    }

    private static LocalTime timeOfDay(Object value) {
        LocalTime time = DateTimes.timeOfDay(value);
        if (time == null) {
            throw new IllegalArgumentException("not a time");
        }
        return time;
    }

    private static byte[] bytes(Object value) {
        return value instanceof Blob blob ? blob.bytes() : text(value).getBytes(UTF_8);
    }
}
