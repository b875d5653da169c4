package dev.pergola.query.function;

import static java.util.Map.entry;

import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ColumnType;
import dev.pergola.storage.model.ColumnType.Base;
import dev.pergola.storage.value.Decimals;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names of types: those of ISO GQL and SQL, PostgreSQL, MySQL, SQLite and H2. */
public final class TypeNames {
    private static final Pattern SPELLING = Pattern.compile("([^(]+)(?:\\((\\d{1,9})(?:,(\\d{1,9}))?\\))?");

    /** An unsigned integer takes the type that holds its greatest value, if one does. */
    private static final Map<String, Base> BASES = byName(List.of(
            entry("boolean/bool", Base.BOOLEAN),
            entry("smallint/int2/int16/tinyint/tinyint unsigned/small integer", Base.SMALLINT),
            entry("integer/int/int4/int32/mediumint/smallint unsigned/mediumint unsigned", Base.INTEGER),
            entry(
                    "bigint/int8/int64/long/big integer/signed/signed integer/unsigned/unsigned integer/int unsigned"
                            + "/integer unsigned/bigint unsigned/unsigned big int",
                    Base.BIGINT),
            entry("double/double precision/float/real/float4/float8/float32/float64", Base.DOUBLE),
            entry("decimal/numeric/dec/number/fixed/decfloat", Base.DECIMAL),
            entry(
                    "text/string/clob/nclob/tinytext/mediumtext/longtext/ntext/character large object/char large object",
                    Base.TEXT),
            entry(
                    "varchar/character varying/char varying/varying character/nvarchar/varchar2/nvarchar2/longvarchar"
                            + "/char/character/nchar/bpchar/native character/national char/national character"
                            + "/national varchar/national character varying",
                    Base.VARCHAR),
            entry("uuid", Base.UUID),
            entry("date", Base.DATE),
            entry("time/local time/time without time zone", Base.TIME),
            entry(
                    "timestamp/datetime/datetime2/smalldatetime/zoned datetime/timestamptz/timestamp with time zone"
                            + "/timestamp without time zone",
                    Base.TIMESTAMP),
            entry(
                    "blob/bytes/bytea/binary/varbinary/binary varying/longvarbinary/tinyblob/mediumblob/longblob"
                            + "/binary large object",
                    Base.BLOB),
            entry("json/jsonb", Base.JSON)));

    /** What takes the place of a type that there is none like, by its first word. */
    private static final Map<String, String> INSTEAD = byName(List.of(
            entry("timetz", "TIME, or TIMESTAMP for a moment"),
            entry("interval/duration", "a BIGINT that counts a unit, with date_add and date_diff"),
            entry("year", "SMALLINT"),
            entry("money/smallmoney", "DECIMAL(19,4)"),
            entry("bit/varbit", "BOOLEAN for one bit, and BIGINT or BLOB for more"),
            entry("enum", "TEXT with CHECK (column IN ('a', 'b'))"),
            entry("array/set/list", "JSON, which holds a list"),
            entry("vector", "JSON, which holds a list of numbers, with CREATE VECTOR INDEX"),
            entry("hstore/row/map/any", "JSON"),
            entry("citext/varchar_ignorecase", "TEXT, and compare it with ILIKE or lower()"),
            entry("tsvector/tsquery", "TEXT with CREATE FULLTEXT INDEX"),
            entry("xml/inet/cidr/macaddr/macaddr8/name/ltree", "TEXT"),
            entry("oid", "BIGINT"),
            entry("java_object/object/other/image", "BLOB"),
            entry(
                    "geometry/geography/point/line/lseg/box/path/circle/linestring/polygon/multipoint/multilinestring"
                            + "/multipolygon/geometrycollection",
                    "a DOUBLE for each coordinate, or JSON"),
            entry("int4range/int8range/numrange/daterange/tsrange/tstzrange", "a column for each end")));

    private TypeNames() {}

    /** A type as the parser spells it: in lower case, and ending in its sizes, such as {@code decimal(10,2)}. */
    public static ColumnType parse(String spelled, Position at) {
        Matcher parts = SPELLING.matcher(spelled);
        Base base = parts.matches() ? BASES.get(parts.group(1)) : null;
        if (base == null) {
            throw at.error(
                    ErrorCode.SEMANTIC_ERROR,
                    "There is no type " + spelled + ". " + adviceFor(spelled.replaceFirst("\\(.*", "")));
        } else if (parts.group(2) == null || (base != Base.VARCHAR && base != Base.DECIMAL)) {
            return ColumnType.of(base);
        }
        int size = Integer.parseInt(parts.group(2));
        int scale = parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3));
        if (size < 1 || (base == Base.VARCHAR ? parts.group(3) != null : size > Decimals.MAX_DIGITS || scale > size)) {
            throw at.error(
                    ErrorCode.SEMANTIC_ERROR,
                    base == Base.VARCHAR
                            ? "A text takes one length of at least 1, as in VARCHAR(20)."
                            : "A decimal has from 1 to " + Decimals.MAX_DIGITS
                                    + " digits, and no more than that after the point, as in DECIMAL(10,2).");
        }
        return new ColumnType(base, size, scale);
    }

    private static String adviceFor(String name) {
        String first = name.replaceFirst(" .*", "");
        String instead =
                INSTEAD.get(name.endsWith(" array") ? "array" : name.equals("time with time zone") ? "timetz" : first);
        if (instead != null) {
            return "Use " + instead + ".";
        } else if (BASES.containsKey(name)) {
            return "Use " + BASES.get(name) + " with a plain number as its size, or with none.";
        } else if (BASES.containsKey(first)) {
            return "Use " + BASES.get(first)
                    + " without the words after it. If they start another column, put a comma first.";
        }
        return "The types are "
                + String.join(", ", Arrays.stream(Base.values()).map(Base::name).toList()) + ".";
    }

    private static <T> Map<String, T> byName(List<Map.Entry<String, T>> groups) {
        Map<String, T> byName = new HashMap<>();
        for (Map.Entry<String, T> group : groups) {
            for (String name : group.getKey().split("/", -1)) {
                byName.put(name, group.getValue());
            }
        }
        return byName;
    }
}
