package dev.pergola.read;

import java.util.AbstractMap;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A read's values as the parameters of its statement. A view, since filling a table would show in a short read's time. */
final class Arguments extends AbstractMap<String, @Nullable Object> {
    static final String START = "start";
    static final String END = "end";
    static final String LIMIT = "limit";

    /** The values of a condition are named by one of these and their position. */
    static final String OF_EDGE = "edge";

    static final String OF_STEP = "to";
    static final String OF_RESULT = "where";

    private final long start;
    private final long end;
    private final long limit;
    private final List<@Nullable Object> ofEdge;
    private final List<@Nullable Object> ofStep;
    private final List<@Nullable Object> ofResult;

    private Arguments(
            long start,
            long end,
            long limit,
            List<@Nullable Object> ofEdge,
            List<@Nullable Object> ofStep,
            List<@Nullable Object> ofResult) {
        this.start = start;
        this.end = end;
        this.limit = limit;
        this.ofEdge = ofEdge;
        this.ofStep = ofStep;
        this.ofResult = ofResult;
    }

    static Arguments from(long start) {
        return new Arguments(start, 0, Long.MAX_VALUE, List.of(), List.of(), List.of());
    }

    static Arguments along(long start, long end, Edges edges) {
        return new Arguments(
                start, end, Long.MAX_VALUE, edges.edge().values(), edges.end().values(), List.of());
    }

    long start() {
        return start;
    }

    long end() {
        return end;
    }

    long limit() {
        return limit;
    }

    Edges edgesOf(Shape.Walk walk) {
        return new Edges(walk.heading(), walk.labels(), new Where(walk.edge(), ofEdge), new Where(walk.end(), ofStep));
    }

    List<@Nullable Object> ofResult() {
        return ofResult;
    }

    Arguments withResult(List<@Nullable Object> values) {
        return new Arguments(start, end, limit, ofEdge, ofStep, values);
    }

    Arguments withLimit(long count) {
        return new Arguments(start, end, Math.min(limit, count), ofEdge, ofStep, ofResult);
    }

    @Override
    public @Nullable Object get(Object key) {
        String name = String.valueOf(key);
        return switch (name) {
            case START -> Long.valueOf(start);
            case END -> Long.valueOf(end);
            case LIMIT -> Long.valueOf(limit);
            default -> {
                if (name.startsWith(OF_RESULT)) {
                    yield valueAt(name, OF_RESULT, ofResult);
                }
                yield name.startsWith(OF_EDGE) ? valueAt(name, OF_EDGE, ofEdge) : valueAt(name, OF_STEP, ofStep);
            }
        };
    }

    @Override
    public Set<Entry<String, @Nullable Object>> entrySet() {
        Map<String, @Nullable Object> all = new TreeMap<>(Map.of(START, start, END, end, LIMIT, limit));
        Map.of(OF_EDGE, ofEdge, OF_STEP, ofStep, OF_RESULT, ofResult).forEach((prefix, values) -> {
            for (int i = 0; i < values.size(); i++) {
                all.put(prefix + i, values.get(i));
            }
        });
        return Collections.unmodifiableMap(all).entrySet();
    }

    private static @Nullable Object valueAt(String name, String prefix, List<@Nullable Object> values) {
        long position = name.startsWith(prefix) && name.length() > prefix.length() ? 0 : values.size();
        for (int i = prefix.length(); i < name.length() && position < values.size(); i++) {
            int digit = Character.digit(name.charAt(i), 10);
            position = digit < 0 ? values.size() : 10 * position + digit;
        }
        return position < values.size() ? values.get((int) position) : null;
    }
}
