package dev.pergola.query.load.document;

import dev.pergola.query.load.document.Document.Remark;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers a document's warnings. One that repeats is given once, with its first line and its count. */
final class Remarks {
    private static final int MAX_KINDS = 100;

    private record Occurrences(long firstLine, long count) {}

    private final Map<String, Occurrences> byText = new LinkedHashMap<>();

    void add(long line, String text) {
        String kind = byText.size() < MAX_KINDS || byText.containsKey(text) ? text : "more is left out";
        byText.merge(kind, new Occurrences(line, 1), (old, next) -> new Occurrences(old.firstLine(), old.count() + 1));
    }

    void leftOut(long line, String what) {
        add(line, what + " is left out");
    }

    void undirected(long line) {
        add(
                line,
                "the file calls its edges undirected. Each is stored once, with a direction; -[]- follows it both ways");
    }

    List<Remark> all() {
        List<Remark> all = new ArrayList<>();
        byText.forEach((text, seen) -> all.add(
                new Remark(seen.firstLine(), text + (seen.count() == 1 ? "." : " (" + seen.count() + " times)."))));
        return all;
    }
}
