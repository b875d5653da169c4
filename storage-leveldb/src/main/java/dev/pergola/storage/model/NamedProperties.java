package dev.pergola.storage.model;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An element's properties by name, in order of their IDs. An immutable view, so that a result copies none of them. */
final class NamedProperties extends AbstractMap<String, Object> {
    private final NameTable names;
    private final PropertyMap values;

    NamedProperties(NameTable names, PropertyMap values) {
        this.names = names;
        this.values = values;
    }

    @Override
    public int size() {
        return values.size();
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return get(key) != null;
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
        return key instanceof String name ? values.get(names.find(name, true)) : null;
    }

    @Override
    public Set<Entry<String, Object>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return values.size();
            }

            @Override
            public Iterator<Entry<String, Object>> iterator() {
                return new Entries();
            }
        };
    }

    private final class Entries implements Iterator<Entry<String, Object>> {
        private int position;

        @Override
        public boolean hasNext() {
            return position < values.size();
        }

        @Override
        public Entry<String, Object> next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            return Map.entry(names.name(values.idAt(position)), values.valueAt(position++));
        }
    }
}
