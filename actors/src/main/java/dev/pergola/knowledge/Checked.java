package dev.pergola.knowledge;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.value.Literals;
import dev.pergola.storage.value.StorableValues;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An element with its fields read and checked, as far as that needs no graph. */
final class Checked {
    private static final Set<Field> EMBEDDING = EnumSet.range(Field.EMBEDDING_INDEX, Field.EMBEDDING_PROFILE);

    final Kind kind;
    final long place;
    private final Violations violations;
    private final Map<Field, Object> values = new EnumMap<>(Field.class);
    private final Set<Field> given = EnumSet.noneOf(Field.class);

    private Checked(Kind kind, long place, Violations violations) {
        this.kind = kind;
        this.place = place;
        this.violations = violations;
    }

    /** Notes all that is wrong with it. Returns null if that leaves open which element is meant. */
    static @Nullable Checked of(Element element, long place, Violations violations) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>(element.fields);
        String key = fields.keySet().stream()
                .filter(Element.KIND::equalsIgnoreCase)
                .findFirst()
                .orElse(Element.KIND);
        Kind kind = Kind.named(fields.remove(key));
        if (kind == null) {
            violations.add(place, "Its kind must be one of " + labels(Arrays.asList(Kind.values()), ", ") + ".");
            return null;
        }
        Checked checked = new Checked(kind, place, violations);
        // The fields that name it come first, since each violation repeats them.
        fields.entrySet().stream()
                .sorted(Comparator.comparing(
                        entry -> Field.named(entry.getKey()), Comparator.nullsLast(Comparator.naturalOrder())))
                .forEach(entry -> checked.read(entry.getKey(), entry.getValue()));
        checked.checkTogether();
        List<Field> naming = kind.isEdge() ? List.of(Field.FROM, Field.TO) : List.of(Field.ID);
        return checked.values.keySet().containsAll(naming) ? checked : null;
    }

    static String labels(List<Kind> kinds, String separator) {
        return kinds.stream().map(Kind::label).collect(Collectors.joining(separator));
    }

    /** An edge without one gets an ID from its ends. The length keeps that unambiguous. */
    String id() {
        return values.containsKey(Field.ID) ? text(Field.ID) : from().length() + ":" + from() + ">" + to();
    }

    String from() {
        return text(Field.FROM);
    }

    String to() {
        return text(Field.TO);
    }

    @Nullable
    Long expectedVersion() {
        return (Long) values.get(Field.EXPECTED_VERSION);
    }

    /** Every property of its kind, with null for those that it lacks, so that writing it removes them. */
    Map<String, @Nullable Object> content() {
        Map<String, @Nullable Object> content = new LinkedHashMap<>();
        for (Field field : Field.values()) {
            if (field.isContent() && field.allowed.test(kind)) {
                content.put(field.property, values.get(field));
            }
        }
        return content;
    }

    void violates(String problem) {
        violations.add(place, kind.label() + subject() + " " + problem);
    }

    private String subject() {
        if (values.containsKey(Field.FROM) && values.containsKey(Field.TO)) {
            return " from " + Literals.show(from()) + " to " + Literals.show(to());
        }
        return values.containsKey(Field.ID) ? " " + Literals.show(id()) : "";
    }

    private String text(Field field) {
        return (String) Objects.requireNonNull(values.get(field));
    }

    private void read(String name, @Nullable Object value) {
        Field field = Field.named(name);
        if (value == null) {
            return;
        } else if (field == null && value instanceof Map<?, ?> group && !name.contains(".")) {
            group.forEach((part, inner) -> read(name + "." + part, inner));
        } else if (field == null || !field.allowed.test(kind)) {
            violates("has no field " + Literals.show(name) + ". It takes "
                    + Arrays.stream(Field.values())
                            .filter(known -> known.allowed.test(kind))
                            .map(known -> known.property)
                            .collect(Collectors.joining(", "))
                    + ".");
        } else if (!given.add(field)) {
            violates("has " + field.property + " twice.");
        } else {
            store(field, value);
        }
    }

    private void store(Field field, Object value) {
        try {
            Object normal = Objects.requireNonNull(StorableValues.normalize(value));
            Object stored = field.type.read(normal);
            if (stored == null) {
                violates("needs " + field.type.description + " as its " + field.property + ", not "
                        + Literals.show(normal) + ".");
            } else {
                values.put(field, stored);
            }
        } catch (CodedException e) {
            violates("has a " + field.property + " that cannot be stored. " + e.getMessage());
        }
    }

    private void checkTogether() {
        boolean embedded = given.stream().anyMatch(EMBEDDING::contains);
        for (Field field : Field.values()) {
            if (!given.contains(field) && (field.required.test(kind) || (embedded && EMBEDDING.contains(field)))) {
                violates("lacks " + field.property + ".");
            }
        }
        if (values.get(Field.VALID_FROM) instanceof Instant from
                && values.get(Field.VALID_TO) instanceof Instant to
                && !from.isBefore(to)) {
            violates("is never valid: valid_to must be after valid_from.");
        }
    }
}
