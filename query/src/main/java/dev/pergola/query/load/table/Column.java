package dev.pergola.query.load.table;

import dev.pergola.storage.value.ValueKind;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One cell of a header: {@code name}, {@code name:type}, {@code name:type[]}, {@code ~id} or {@code name:ID(Space)}.
 *
 * @param name of the property; empty if the header gives none
 * @param type as declared, or null if it is to be inferred
 * @param list whether a cell holds several values of the type, between semicolons
 * @param space the ID space of an ID or an end point, or null for the shared one
 */
public record Column(
        int position,
        String name,
        Role role,
        @Nullable ValueKind type,
        boolean list,
        @Nullable String space) {

    /** What a column's cells are used for. */
    public enum Role {
        PROPERTY,
        ID,
        LABEL,
        /** Gives labels, unless the request does: it is then a property. */
        PLAIN_LABEL,
        SOURCE,
        TARGET,
        IGNORED
    }

    private static final int MAX_LENGTH = 4096;
    private static final Pattern ANNOTATED = Pattern.compile("(?<name>.*?):\\s*+(?<word>\\w++)\\s*+(?<list>\\[])?+"
            + "(?:\\((?<space>[^()]*+)\\))?+(?<laterList>\\[])?+\\s*+(?:\\{(?<options>[^{}]*+)})?+");
    private static final Pattern ID_TYPE = Pattern.compile("(?i)id-type\\s*:\\s*['\"]?(\\w+)");

    private static final Pattern LABEL_OPTION = Pattern.compile("(?i)[{,]\\s*+label\\s*+:\\s*+['\"]?+([^,'\"}]++)");

    /** The label that a header's cell such as {@code id:ID{label:Movie}} gives to every vertex. */
    static Optional<String> labelIn(String idCell) {
        Matcher option = LABEL_OPTION.matcher(idCell);
        return option.find() ? Optional.of(option.group(1).strip()) : Optional.empty();
    }

    /** Whether a header could declare this type, such as {@code int} or {@code date[]}. */
    public static boolean isType(String type) {
        return parse(0, ":" + type).type() != null;
    }

    static Column property(int position, String name, @Nullable ValueKind type) {
        return new Column(position, name, Role.PROPERTY, type, false, null);
    }

    public Column as(Role newRole, String newName) {
        return new Column(position, newName, newRole, type, list, space);
    }

    public Column typed(ValueKind kind) {
        return new Column(position, name, role, kind, false, space);
    }

    /** Whether an option that names a column means this one. */
    public boolean answersTo(String given) {
        return given.equalsIgnoreCase(name.isEmpty() && role == Role.ID ? "id" : name);
    }

    /** A cell of a header that gives this column's name and role, for a format that has no header. */
    public String spelling() {
        return switch (role) {
            case ID -> name + ":ID";
            case LABEL -> ":LABEL";
            case IGNORED -> ":IGNORE";
            case PROPERTY, PLAIN_LABEL, SOURCE, TARGET -> name;
        };
    }

    static Column parse(int position, String text) {
        Role gremlinRole =
                switch (text.toLowerCase(Locale.ROOT)) {
                    case "~id" -> Role.ID;
                    case "~label" -> Role.LABEL;
                    case "~from" -> Role.SOURCE;
                    case "~to" -> Role.TARGET;
                    default -> null;
                };
        Matcher parts = ANNOTATED.matcher(text);
        if (gremlinRole != null) {
            return new Column(position, "", gremlinRole, null, false, null);
        } else if (text.length() <= MAX_LENGTH && parts.matches()) {
            String name = parts.group("name").strip();
            Role role = role(name, parts.group("word"));
            ValueKind type = type(parts.group("word"));
            if (role != null) {
                return keyed(position, name, role, parts);
            } else if (type != null) {
                boolean list = parts.group("list") != null || parts.group("laterList") != null;
                return new Column(position, name, Role.PROPERTY, type, list, null);
            }
        }
        return property(position, text, null);
    }

    private static Column keyed(int position, String name, Role role, Matcher parts) {
        String space = parts.group("space") == null ? "" : parts.group("space").strip();
        Matcher idType = ID_TYPE.matcher(parts.group("options") == null ? "" : parts.group("options"));
        ValueKind type = idType.find() ? type(idType.group(1)) : null;
        return new Column(position, name, role, type, false, space.isEmpty() ? null : space);
    }

    /** After a name, a label's keyword counts only in capitals: {@code rdfs:label} and {@code dc:type} are names. */
    private static @Nullable Role role(String name, String word) {
        String keyword = word.toUpperCase(Locale.ROOT);
        return switch (keyword) {
            case "ID" -> Role.ID;
            case "START_ID" -> Role.SOURCE;
            case "END_ID" -> Role.TARGET;
            case "IGNORE" -> Role.IGNORED;
            case "LABEL", "TYPE" -> name.isEmpty() || keyword.equals(word) ? Role.LABEL : null;
            default -> null;
        };
    }

    /** Null for a word that is no type. Types that have no equal here are kept as their text, and JSON is {@code MAP}. */
    public static @Nullable ValueKind type(String word) {
        return switch (word.toLowerCase(Locale.ROOT)) {
            case "int", "integer", "long", "short", "byte" -> ValueKind.INTEGER;
            case "float", "double" -> ValueKind.FLOAT;
            case "decimal" -> ValueKind.DECIMAL;
            case "blob" -> ValueKind.BLOB;
            case "json" -> ValueKind.MAP;
            case "bool", "boolean" -> ValueKind.BOOLEAN;
            case "date", "datetime", "localdatetime" -> ValueKind.DATETIME;
            case "string", "text", "char", "time", "localtime", "duration", "point" -> ValueKind.TEXT;
            default -> null;
        };
    }
}
