package dev.pergola.storage.bulk;

import dev.pergola.storage.sort.Scratch;

/**
 * Finds a vertex's ordinal by its ID space and external ID. A hash table with linear probing, which moves from the heap
 * to mapped files as it outgrows its memory. An ID is named by its position in an {@link IdBatch}.
 *
 * <p>A slot is the ID's key and its tag. The tag's payload is the ordinal or, for text, where the ordinal and the text's
 * words are kept.
 */
final class ExternalIds implements AutoCloseable {
    static final long ABSENT = -1;

    private static final long PAYLOAD_MASK = (1L << IdBatch.PAYLOAD_BITS) - 1;

    private final IdBatch single = new IdBatch(1);

    private final Scratch scratch;
    private final long tableBytes;
    private final ScratchLongs texts;
    private ScratchLongs slots;
    private long capacity = 1024;
    private long size;
    private long textsEnd;

    @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads of prefetch.
    private long prefetched;

    ExternalIds(Scratch scratch, long memoryBytes) {
        this.scratch = scratch;
        this.tableBytes = memoryBytes / 2;
        this.texts = new ScratchLongs(scratch, memoryBytes / 2);
        this.slots = newSlots();
    }

    /**
     * Draws what the batch's IDs will need into the processor's cache. A lookup waits for each miss, but these reads do
     * not depend on each other, and so overlap.
     */
    void prefetch(IdBatch batch, int from, int until) {
        long sum = 0;
        for (int id = from; id < until; id++) {
            sum += slots.get(2 * home(batch.keys[id], batch.tags[id]) + 1);
        }
        for (int id = from; textsEnd > 0 && id < until; id++) {
            long entry = slots.get(2 * home(batch.keys[id], batch.tags[id]) + 1);
            long start = (entry & IdBatch.TEXT) == 0 ? 0 : entry & PAYLOAD_MASK;
            long last = start + batch.firstWords[id + 1] - batch.firstWords[id];
            sum += texts.get(start) + texts.get(Math.min(last, textsEnd - 1));
        }
        prefetched = sum;
    }

    long get(IdBatch batch, int id) {
        return ordinalAt(find(batch, id));
    }

    long get(int space, Object id) {
        single.clear();
        return get(single, single.add(space, id));
    }

    long putIfAbsent(int space, Object id, long ordinal) {
        single.clear();
        return putIfAbsent(single, single.add(space, id), ordinal);
    }

    /** Returns the ordinal that the ID already has, or gives it this one and returns {@link #ABSENT}. */
    long putIfAbsent(IdBatch batch, int id, long ordinal) {
        long slot = find(batch, id);
        long existing = ordinalAt(slot);
        if (existing == ABSENT) {
            long tag = batch.tags[id];
            slots.set(2 * slot, batch.keys[id]);
            slots.set(2 * slot + 1, tag | ((tag & IdBatch.TEXT) == 0 ? ordinal : storeText(batch, id, ordinal)));
            if (2 * ++size > capacity) {
                grow();
            }
        }
        return existing;
    }

    @Override
    public void close() {
        slots.close();
        texts.close();
    }

    /** The slot that holds the ID, or the free one where it belongs. */
    private long find(IdBatch batch, int id) {
        long key = batch.keys[id];
        long tag = batch.tags[id];
        for (long slot = home(key, tag); ; slot = (slot + 1) & (capacity - 1)) {
            long entry = slots.get(2 * slot + 1);
            if (entry == 0
                    || (slots.get(2 * slot) == key
                            && (entry & ~PAYLOAD_MASK) == tag
                            && hasText(batch, id, entry & PAYLOAD_MASK))) {
                return slot;
            }
        }
    }

    private long ordinalAt(long slot) {
        long entry = slots.get(2 * slot + 1);
        if (entry == 0) {
            return ABSENT;
        }
        return (entry & IdBatch.TEXT) == 0 ? entry & PAYLOAD_MASK : texts.get(entry & PAYLOAD_MASK);
    }

    private long home(long key, long tag) {
        return IdBatch.hash(key, tag) & (capacity - 1);
    }

    /** True for an integer, which has no words. */
    private boolean hasText(IdBatch batch, int id, long start) {
        long at = start;
        for (int word = batch.firstWords[id]; word < batch.firstWords[id + 1]; word++) {
            if (texts.get(++at) != batch.words[word]) {
                return false;
            }
        }
        return true;
    }

    private long storeText(IdBatch batch, int id, long ordinal) {
        long start = textsEnd;
        texts.reserve(start + 1 + batch.firstWords[id + 1] - batch.firstWords[id]);
        texts.set(textsEnd++, ordinal);
        for (int word = batch.firstWords[id]; word < batch.firstWords[id + 1]; word++) {
            texts.set(textsEnd++, batch.words[word]);
        }
        return start;
    }

    private void grow() {
        long oldCapacity = capacity;
        try (ScratchLongs old = slots) {
            capacity *= 2;
            slots = newSlots();
            for (long from = 0; from < oldCapacity; from++) {
                long entry = old.get(2 * from + 1);
                if (entry != 0) {
                    long slot = home(old.get(2 * from), entry);
                    while (slots.get(2 * slot + 1) != 0) {
                        slot = (slot + 1) & (capacity - 1);
                    }
                    slots.set(2 * slot, old.get(2 * from));
                    slots.set(2 * slot + 1, entry);
                }
            }
        }
    }

    private ScratchLongs newSlots() {
        ScratchLongs table = new ScratchLongs(scratch, tableBytes);
        table.reserve(2 * capacity);
        return table;
    }
}
