package dev.pergola.write;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What an update changes. Immutable. Names are exact.
 *
 * @param properties a null value removes its property
 * @param replaces whether the properties that are not named are removed too
 * @param labels true for each label to add, and false for each to remove; only vertices take these
 */
public record Patch(Map<String, @Nullable Object> properties, boolean replaces, Map<String, Boolean> labels) {
    /** Changes nothing. Start here to remove a property, or to change labels. */
    public static final Patch NONE = new Patch(Map.of(), false, Map.of());

    public static Patch of(String property, @Nullable Object value) {
        return NONE.set(property, value);
    }

    /** Sets these properties, and keeps the others. */
    public static Patch of(Map<String, ?> properties) {
        return new Patch(copyOf(properties), false, Map.of());
    }

    /** Sets these properties, and removes the others. */
    public static Patch replacing(Map<String, ?> properties) {
        return new Patch(copyOf(properties), true, Map.of());
    }

    public Patch set(String property, @Nullable Object value) {
        Map<String, @Nullable Object> more = new LinkedHashMap<>(properties);
        more.put(Objects.requireNonNull(property, "property"), value);
        return new Patch(Collections.unmodifiableMap(more), replaces, labels);
    }

    public Patch remove(String property) {
        return set(property, null);
    }

    public Patch addLabel(String label) {
        return withLabel(label, true);
    }

    public Patch removeLabel(String label) {
        return withLabel(label, false);
    }

    static Map<String, @Nullable Object> copyOf(Map<String, ?> properties) {
        Map<String, @Nullable Object> copy = new LinkedHashMap<>();
        properties.forEach((name, value) -> copy.put(Objects.requireNonNull(name, "a property's name"), value));
        return Collections.unmodifiableMap(copy);
    }

    private Patch withLabel(String label, boolean added) {
        Map<String, Boolean> more = new LinkedHashMap<>(labels);
        more.put(Objects.requireNonNull(label, "label"), added);
        return new Patch(properties, replaces, Collections.unmodifiableMap(more));
    }
}
