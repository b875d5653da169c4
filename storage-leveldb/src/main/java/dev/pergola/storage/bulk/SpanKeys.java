package dev.pergola.storage.bulk;

import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.SortedLoad;
import dev.pergola.storage.page.PackedSpan;
import java.util.function.Consumer;

/** Stores one key family's spans, given in ascending order: their pages, and the seals that vouch for those. */
final class SpanKeys implements Consumer<PackedSpan> {
    private final SortedLoad.Run pages;
    private final SortedLoad.Run seals;

    SpanKeys(SortedLoad load) {
        pages = load.newRun();
        seals = load.newRun();
    }

    @Override
    public void accept(PackedSpan span) {
        for (KeyValue page : span.storedPages()) {
            pages.add(page.key(), page.value());
        }
        KeyValue seal = span.seal();
        seals.add(seal.key(), seal.value());
    }

    void finish() {
        pages.finish();
        seals.finish();
    }
}
