package dev.pergola.storage.bulk;

import dev.pergola.storage.sort.Scratch;

/**
 * Finds a vertex's ordinal by its ID space and external ID. A hash table with linear probing, which moves from the heap
 * to mapped files as it outgrows its memory. An ID is named by its position in an {@link IdBatch}.
 *
 * <p>A slot is the ID's tag, its key and, once any key has one, the key's end. The tag's payload is the ordinal or, for
 * a long text, where the ordinal and the text's words are kept.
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
    private int slotLongs = 2;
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
            long home = home(batch.hashes[id]);
            // Most searches end in the first two slots.
            sum += tagAt(home) + slots.get(slotLongs * following(home) + slotLongs - 1);
        }
        for (int id = from; textsEnd > 0 && id < until; id++) {
            long entry = tagAt(candidate(batch, id, home(batch.hashes[id])));
            long start = IdBatch.hasWords(entry) ? entry & PAYLOAD_MASK : 0;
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
        if (slotLongs == 2 && batch.keyEnds[id] != 0) {
            rebuild(capacity, 3);
        }
        long slot = find(batch, id);
        long existing = ordinalAt(slot);
        if (existing == ABSENT) {
            long tag = batch.tags[id];
            long payload = IdBatch.hasWords(tag) ? storeText(batch, id, ordinal) : ordinal;
            fill(slot, tag | payload, batch.keys[id], batch.keyEnds[id]);
            if (2 * ++size > capacity) {
                rebuild(2 * capacity, slotLongs);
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
        long slot = candidate(batch, id, home(batch.hashes[id]));
        while (IdBatch.hasWords(tagAt(slot)) && !hasText(batch, id, tagAt(slot) & PAYLOAD_MASK)) {
            slot = candidate(batch, id, following(slot));
        }
        return slot;
    }

    /** The first slot from this one on that is free, or has the ID's tag and key. */
    private long candidate(IdBatch batch, int id, long from) {
        for (long slot = from; ; slot = following(slot)) {
            long entry = tagAt(slot);
            if (entry == 0
                    || (slots.get(slotLongs * slot + 1) == batch.keys[id]
                            && (entry & ~PAYLOAD_MASK) == batch.tags[id]
                            && (slotLongs == 2 ? 0 : slots.get(slotLongs * slot + 2)) == batch.keyEnds[id])) {
                return slot;
            }
        }
    }

    private long ordinalAt(long slot) {
        long entry = tagAt(slot);
        if (entry == 0) {
            return ABSENT;
        }
        return IdBatch.hasWords(entry) ? texts.get(entry & PAYLOAD_MASK) : entry & PAYLOAD_MASK;
    }

    private long tagAt(long slot) {
        return slots.get(slotLongs * slot);
    }

    private long home(long hash) {
        return hash & (capacity - 1);
    }

    private long following(long slot) {
        return (slot + 1) & (capacity - 1);
    }

    private void fill(long slot, long entry, long key, long keyEnd) {
        slots.set(slotLongs * slot, entry);
        slots.set(slotLongs * slot + 1, key);
        if (keyEnd != 0) {
            slots.set(slotLongs * slot + 2, keyEnd);
        }
    }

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

    private void rebuild(long newCapacity, int newSlotLongs) {
        long oldEnd = capacity * slotLongs;
        int oldSlotLongs = slotLongs;
        try (ScratchLongs old = slots) {
            capacity = newCapacity;
            slotLongs = newSlotLongs;
            slots = newSlots();
            for (long at = 0; at < oldEnd; at += oldSlotLongs) {
                long entry = old.get(at);
                if (entry != 0) {
                    long keyEnd = oldSlotLongs == 2 ? 0 : old.get(at + 2);
                    long slot = home(IdBatch.hash(old.get(at + 1), keyEnd, entry));
                    while (tagAt(slot) != 0) {
                        slot = following(slot);
                    }
                    fill(slot, entry, old.get(at + 1), keyEnd);
                }
            }
        }
    }

    private ScratchLongs newSlots() {
        ScratchLongs table = new ScratchLongs(scratch, tableBytes);
        table.reserve(slotLongs * capacity);
        return table;
    }
}
