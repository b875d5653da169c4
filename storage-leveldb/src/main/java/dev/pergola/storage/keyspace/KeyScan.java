package dev.pergola.storage.keyspace;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;

/** Walks a span of keys, holding only its resume key between runs. */
final class KeyScan implements Iterator<KeyValue> {
    private static final int RUN = 512;

    private final KeyView view;
    private final byte[] until;
    private List<KeyValue> run;
    private int position;

    KeyScan(KeyView view, byte[] from, byte[] until) {
        this.view = view;
        this.until = until;
        this.run = view.read(from, until, RUN);
    }

    @Override
    public boolean hasNext() {
        if (position == run.size() && position > 0) {
            byte[] last = run.get(position - 1).key();
            run = view.read(Arrays.copyOf(last, last.length + 1), until, RUN);
            position = 0;
        }
        return position < run.size();
    }

    @Override
    public KeyValue next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return run.get(position++);
    }
}
