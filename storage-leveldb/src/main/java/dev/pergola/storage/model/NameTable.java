package dev.pergola.storage.model;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Names numbered from 0 in the order that they were first used. Immutable; a name is never taken back. */
public final class NameTable {
    /** The ID of a name that the graph has never had. Nothing has it as a label or a property. */
    public static final int UNKNOWN = -1;

    public static final int MAX_NAMES = 65_536;
    public static final int MAX_NAME_LENGTH = 1024;
    public static final NameTable EMPTY = new NameTable(List.of(), Map.of(), Map.of(), Map.of());

    private static final int AMBIGUOUS = -2;

    private final List<String> names;
    private final Map<String, Integer> exact;
    private final Map<String, Integer> folded;
    private final Map<Integer, List<String>> joints;

    private NameTable(
            List<String> names,
            Map<String, Integer> exact,
            Map<String, Integer> folded,
            Map<Integer, List<String>> joints) {
        this.joints = joints;
        this.names = names;
        this.exact = exact;
        this.folded = folded;
    }

    /** The names by ID. */
    public List<String> names() {
        return names;
    }

    public String name(int id) {
        return names.get(id);
    }

    public int size() {
        return names.size();
    }

    /**
     * The ID of a name, or {@link #UNKNOWN}. An unquoted name ignores case unless its exact spelling is here; if it then
     * fits several, that is a {@code semantic_error}.
     */
    public int find(String name, boolean quoted) {
        int id = exact.getOrDefault(name, UNKNOWN);
        if (id != UNKNOWN || quoted) {
            return id;
        }
        String key = fold(name);
        id = folded.getOrDefault(key, UNKNOWN);
        if (id == AMBIGUOUS) {
            List<String> candidates =
                    names.stream().filter(other -> fold(other).equals(key)).toList();
            throw new CodedException(
                    ErrorCode.SEMANTIC_ERROR,
                    name + " could be " + String.join(" or ", candidates) + ". Use the exact spelling.");
        }
        return id;
    }

    /** The item whose name a user's name means, by the rules of {@link #find}, or null. */
    public static <T> @Nullable T findAmong(List<T> items, Function<T, String> nameOf, String name, boolean quoted) {
        List<T> candidates = items.stream()
                .filter(item -> nameOf.apply(item).equalsIgnoreCase(name))
                .toList();
        int found = EMPTY.with(candidates.stream().map(nameOf).toList()).find(name, quoted);
        return found == UNKNOWN ? null : candidates.get(found);
    }

    /** This table with those of the given names that it lacks, spelled exactly so. */
    public NameTable with(List<String> added) {
        if (exact.keySet().containsAll(added)) {
            return this;
        }
        List<String> newNames = new ArrayList<>(names);
        Map<String, Integer> newExact = new HashMap<>(exact);
        Map<String, Integer> newFolded = new HashMap<>(folded);
        for (String name : added) {
            if (newExact.putIfAbsent(name, newNames.size()) == null) {
                check(name, newNames.size());
                newFolded.merge(fold(name), newNames.size(), (first, second) -> AMBIGUOUS);
                newNames.add(name);
            }
        }
        return new NameTable(List.copyOf(newNames), newExact, newFolded, joints);
    }

    /**
     * Adds a name, such as {@code a&b}, that stands for several of this table's. An edge has one label, so that is how the
     * edges of a mapped graph have more. It is never stored.
     */
    public NameTable withJoint(List<String> parts) {
        String name = jointName(parts);
        if (parts.size() == 1 || joints.containsKey(find(name, true))) {
            return this;
        } else if (exact.containsKey(name)) {
            throw new CodedException(
                    ErrorCode.SEMANTIC_ERROR, "The label " + name + " is also how " + parts + " are shown. Rename it.");
        }
        NameTable wider = with(List.of(name));
        Map<Integer, List<String>> more = new HashMap<>(joints);
        more.put(size(), List.copyOf(parts));
        return new NameTable(wider.names, wider.exact, wider.folded, more);
    }

    public static String jointName(List<String> parts) {
        return String.join("&", parts);
    }

    /** The names that an ID stands for: its own, unless it is a joint one. */
    public List<String> partsOf(int id) {
        return joints.getOrDefault(id, List.of(name(id)));
    }

    /** Whether an ID is the wanted one, or stands for it among others. */
    public boolean includes(int id, int wanted) {
        return id == wanted || (wanted >= 0 && !joints.isEmpty() && partsOf(id).contains(name(wanted)));
    }

    /** The ID, and the joint ones that include it. */
    public IntStream including(int id) {
        return IntStream.concat(
                id == UNKNOWN ? IntStream.empty() : IntStream.of(id),
                joints.keySet().stream().mapToInt(joint -> joint).filter(joint -> joint != id && includes(joint, id)));
    }

    /** Refuses a name that cannot be stored. */
    public static void checkName(String name) {
        if (name.isEmpty() || !StandardCharsets.UTF_8.newEncoder().canEncode(name)) {
            throw new CodedException(ErrorCode.INVALID_ARGUMENT, "A name must be Unicode text that is not empty.");
        } else if (name.length() > MAX_NAME_LENGTH) {
            throw new CodedException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The name " + name.substring(0, 40) + "… is past the limit of " + MAX_NAME_LENGTH + " characters.");
        }
    }

    /** Throws unless a table can hold this name under this ID. */
    public static void check(String name, int id) {
        checkName(name);
        if (id >= MAX_NAMES) {
            throw new CodedException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The name " + name + " is past the limit of " + MAX_NAMES + " names of one kind in a graph.");
        }
    }

    private static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
