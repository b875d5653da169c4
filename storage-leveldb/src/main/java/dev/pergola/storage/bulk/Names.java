package dev.pergola.storage.bulk;

import dev.pergola.storage.model.NameTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A growing {@link NameTable}, which itself is copied for every name that it gains. */
final class Names {
    private final List<String> names = new ArrayList<>();
    private final Map<String, Integer> exact = new HashMap<>();
    private final Map<String, Integer> folded = new HashMap<>();

    Names(NameTable existing) {
        existing.names().forEach(name -> idOf(name, true));
    }

    /** Adds the name if it is new. Of several spellings that fit, the exact one wins, and then the first. */
    int idOf(String name, boolean exactly) {
        String key = name.toLowerCase(Locale.ROOT);
        Integer known = exactly || exact.containsKey(name) ? exact.get(name) : folded.get(key);
        if (known != null) {
            return known;
        }
        int id = names.size();
        NameTable.check(name, id);
        names.add(name);
        exact.put(name, id);
        folded.putIfAbsent(key, id);
        return id;
    }

    List<String> all() {
        return names;
    }
}
