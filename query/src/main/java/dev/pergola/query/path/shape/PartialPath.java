package dev.pergola.query.path.shape;

import dev.pergola.query.budget.Meter;
import dev.pergola.query.path.Expansion;
import dev.pergola.query.syntax.PathPattern.Mode;
import dev.pergola.storage.value.EdgeRef;
import java.util.Arrays;
import java.util.List;

/** The path that a depth-first search is on. It says in constant time whether the shape's modes allow one more edge. */
final class PartialPath {
    private static final int BYTES_PER_EDGE = 160;

    private final Restriction[] rules;
    private final int patternCount;
    private final boolean leftwards;
    private final Meter meter;
    private final IdStack vertices = new IdStack();
    private final IdStack edges = new IdStack();
    private int[] labels = {};
    private int[] patterns = {};
    private int[] gaps = {};

    /** For each rule and each edge that it covers, the place of the vertex where that part of the path starts. */
    private final int[][] starts;

    private int length = -1;

    /** With {@code leftwards}, it grows from the shape's right end. */
    PartialPath(Shape shape, boolean leftwards, Meter meter) {
        this.rules = shape.restrictions().toArray(Restriction[]::new);
        this.patternCount = shape.edgePatterns();
        this.leftwards = leftwards;
        this.meter = meter;
        this.starts = new int[rules.length][0];
    }

    void start(long vertex) {
        while (length > 0) {
            pop();
        }
        if (length == 0) {
            vertices.pop();
        }
        vertices.push(vertex);
        length = 0;
    }

    int length() {
        return length;
    }

    /** The {@link Gap} is that between the path so far and the edge. */
    boolean allows(int gap, int pattern, long edge, long vertex) {
        for (int i = 0; i < rules.length; i++) {
            if (rules[i].covers(pattern) && !allowsFrom(startOf(i, gap), rules[i].mode(), edge, vertex)) {
                return false;
            }
        }
        return true;
    }

    /** Whether a mode of the whole path rules out an edge and the vertex that it leads to, however the path goes on. */
    boolean rulesOut(long edge, long vertex) {
        for (Restriction rule : rules) {
            boolean whole = rule.first() == 0 && rule.until() == patternCount && rule.depth() == 0;
            if (whole && !allowsFrom(0, rule.mode(), edge, vertex)) {
                return true;
            }
        }
        return false;
    }

    void push(int gap, int pattern, long edge, int signedLabel, long vertex) {
        if (length == labels.length) {
            grow(Math.max(16, 2 * length));
        }
        for (int i = 0; i < rules.length; i++) {
            starts[i][length] = startOf(i, gap);
        }
        labels[length] = signedLabel;
        gaps[length] = gap;
        patterns[length++] = pattern;
        edges.push(edge);
        vertices.push(vertex);
    }

    void pop() {
        length--;
        edges.pop();
        vertices.pop();
    }

    Output.Match toMatch() {
        meter.work(length);
        long[] ids = new long[length + 1];
        EdgeRef[] refs = new EdgeRef[length];
        int[] numbers = new int[length];
        int[] gapsBefore = new int[length + 1];
        for (int i = 0; i <= length; i++) {
            ids[leftwards ? length - i : i] = vertices.get(i);
        }
        for (int i = 0; i < length; i++) {
            int at = leftwards ? length - 1 - i : i;
            refs[at] = Expansion.edge(edges.get(i), labels[i], vertices.get(i), vertices.get(i + 1));
            numbers[at] = patterns[i];
            gapsBefore[leftwards ? at + 1 : at] = gaps[i];
        }
        return new Output.Match(ids, List.of(refs), numbers, gapsBefore);
    }

    private boolean allowsFrom(int start, Mode mode, long edge, long vertex) {
        return switch (mode) {
            case WALK -> true;
            case TRAIL -> edges.lastPlaceOf(edge) < start;
            case ACYCLIC -> vertices.lastPlaceOf(vertex) < start;
            case SIMPLE ->
                vertices.lastPlaceOf(vertex) <= start
                        && (start == length || vertices.get(length) != vertices.get(start));
        };
    }

    private int startOf(int rule, int gap) {
        boolean anew = length == 0
                || !rules[rule].covers(patterns[length - 1])
                || Gap.endsRepetition(gap, rules[rule].depth());
        return anew ? length : starts[rule][length - 1];
    }

    private void grow(int capacity) {
        meter.holdRows(2L * capacity);
        meter.reserve((BYTES_PER_EDGE + 4L * rules.length) * (capacity - labels.length));
        labels = Arrays.copyOf(labels, capacity);
        patterns = Arrays.copyOf(patterns, capacity);
        gaps = Arrays.copyOf(gaps, capacity);
        Arrays.setAll(starts, rule -> Arrays.copyOf(starts[rule], capacity));
    }
}
