package dev.pergola.knowledge;

import static dev.pergola.knowledge.Kind.ALIAS;
import static dev.pergola.knowledge.Kind.ALIAS_OF;
import static dev.pergola.knowledge.Kind.ASSERTS;
import static dev.pergola.knowledge.Kind.CHUNK;
import static dev.pergola.knowledge.Kind.CLAIM;
import static dev.pergola.knowledge.Kind.COMMUNITY;
import static dev.pergola.knowledge.Kind.CONTRADICTS;
import static dev.pergola.knowledge.Kind.ENTITY;
import static dev.pergola.knowledge.Kind.SOURCE;
import static dev.pergola.knowledge.Kind.SUMMARY;
import static dev.pergola.knowledge.Kind.SUPPORTED_BY;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What an element may say: each field's type, the kinds that must have it, and those that may. */
@SuppressWarnings("ImmutableEnumChecker")
enum Field {
    ID(FieldType.TEXT, Field::isVertex, kind -> true),
    FROM(FieldType.TEXT, Kind::isEdge),
    TO(FieldType.TEXT, Kind::isEdge),
    EXPECTED_VERSION(FieldType.COUNT, kind -> false, kind -> true),
    NAME(FieldType.TEXT, among(ENTITY, ALIAS), Field::isVertex),
    TYPE(FieldType.TEXT, kind -> false, among(ENTITY, SOURCE)),
    PREDICATE(FieldType.TEXT, kind -> false, among(CLAIM)),
    LITERAL(FieldType.LITERAL, among(CLAIM)),
    LEVEL(FieldType.COUNT, kind -> false, among(COMMUNITY)),
    CONFIDENCE(FieldType.FRACTION, Field::isBelieved),
    VALID_FROM(FieldType.TIME, Field::isBelieved),
    VALID_TO(FieldType.TIME, kind -> false, Field::isBelieved),
    PROVENANCE_PRODUCER(FieldType.TEXT, kind -> true),
    PROVENANCE_RUN(FieldType.TEXT, kind -> false, kind -> true),
    PROVENANCE_TIME(FieldType.TIME, kind -> false, kind -> true),
    DOCUMENT_CONTAINER(FieldType.TEXT, Field::isDocument),
    DOCUMENT_ID(FieldType.TEXT, Field::isDocument),
    DOCUMENT_VERSION(FieldType.TEXT, Field::isDocument),
    DOCUMENT_CHUNK(FieldType.TEXT, among(CHUNK), Field::isDocument),
    DOCUMENT_HASH(FieldType.TEXT, kind -> false, Field::isDocument),
    EMBEDDING_INDEX(FieldType.TEXT, kind -> false, Field::isVertex),
    EMBEDDING_RECORD(FieldType.TEXT, kind -> false, Field::isVertex),
    EMBEDDING_PROFILE(FieldType.TEXT, kind -> false, Field::isVertex);

    private static final Map<String, Field> BY_NAME =
            Arrays.stream(values()).collect(Collectors.toMap(field -> Kind.plain(field.name()), field -> field));

    final String property = name().toLowerCase(Locale.ROOT);
    final FieldType type;
    final Predicate<Kind> required;
    final Predicate<Kind> allowed;

    Field(FieldType type, Predicate<Kind> required) {
        this(type, required, required);
    }

    Field(FieldType type, Predicate<Kind> required, Predicate<Kind> allowed) {
        this.type = type;
        this.required = required;
        this.allowed = allowed;
    }

    static @Nullable Field named(String name) {
        return BY_NAME.get(Kind.plain(name));
    }

    /** The others say which element is meant. */
    boolean isContent() {
        return compareTo(EXPECTED_VERSION) > 0;
    }

    private static Predicate<Kind> among(Kind... kinds) {
        return Set.of(kinds)::contains;
    }

    private static boolean isVertex(Kind kind) {
        return !kind.isEdge();
    }

    private static boolean isBelieved(Kind kind) {
        return kind == CLAIM || kind == ASSERTS || kind == SUPPORTED_BY || kind == CONTRADICTS || kind == ALIAS_OF;
    }

    private static boolean isDocument(Kind kind) {
        return kind == SOURCE || kind == CHUNK || kind == SUMMARY;
    }
}
