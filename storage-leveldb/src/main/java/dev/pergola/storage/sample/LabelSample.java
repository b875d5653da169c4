package dev.pergola.storage.sample;

import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.GraphHeader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * Draws elements of one label through its {@code L} keys: all of them if they are few, else one from each of equal
 * stretches of their IDs. A short run of keys shows how densely the label fills a stretch, and so how many elements
 * the drawn one stands for.
 */
final class LabelSample {
    static final int SIZE = 512;

    private static final int KEYS_PER_STRETCH = 12;

    /** An element, and how many it stands for. */
    record Draw(long id, double weight) {}

    private final KeyView view;
    private final ElementKind kind;
    private final int label;

    private LabelSample(KeyView view, ElementKind kind, int label) {
        this.view = view;
        this.kind = kind;
        this.label = label;
    }

    /** The same keys give the same draws, in an order that has nothing to do with their IDs. */
    static List<Draw> of(KeyView view, GraphHeader header, ElementKind kind, int label) {
        LabelSample sample = new LabelSample(view, kind, label);
        Random random = new Random(label);
        long idLimit = header.nextId(kind);
        long[] first = sample.ids(0, idLimit, SIZE + 1);
        List<Draw> draws = new ArrayList<>();
        if (first.length <= SIZE) {
            Arrays.stream(first).forEach(id -> draws.add(new Draw(id, 1)));
        } else {
            sample.drawFromStretches(first[0], sample.endOfIds(first[SIZE], idLimit), random, draws);
        }
        Collections.shuffle(draws, random);
        return draws;
    }

    private void drawFromStretches(long from, long until, Random random, List<Draw> draws) {
        double width = (double) (until - from) / SIZE;
        for (int stretch = 0; stretch < SIZE; stretch++) {
            long start = from + (long) (width * stretch);
            long end = from + (long) (width * (stretch + 1));
            long[] ids = ids(start, end, KEYS_PER_STRETCH);
            if (ids.length > 0) {
                long covered = (ids.length < KEYS_PER_STRETCH ? end : ids[ids.length - 1] + 1) - start;
                draws.add(new Draw(ids[random.nextInt(ids.length)], (double) ids.length * (end - start) / covered));
            }
        }
    }

    /** One more than the label's greatest ID. */
    private long endOfIds(long known, long idLimit) {
        long low = known;
        long high = idLimit;
        while (low + 1 < high) {
            long middle = (low + high) >>> 1;
            long[] next = ids(middle, high, 1);
            if (next.length == 0) {
                high = middle;
            } else {
                low = next[0];
            }
        }
        return high;
    }

    private long[] ids(long from, long until, int limit) {
        return view.read(Keys.label(kind, label, from), Keys.label(kind, label, until), limit).stream()
                .mapToLong(entry -> Keys.labelledElement(entry.key()))
                .toArray();
    }
}
