package dev.pergola.storage.bulk;

import it.unimi.dsi.fastutil.HashCommon;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Finds a vertex's ordinal by its ID space and external ID. A hash table with linear probing, which moves from the heap
 * to mapped files as it outgrows its memory.
 *
 * <p>A slot is two longs. For an integer they are the integer, then its space and ordinal. For text they are its hash,
 * then its space and where the text's entry starts: the ordinal, the length, and the UTF-8 bytes eight to a long.
 */
final class ExternalIds implements AutoCloseable {
    static final long ABSENT = -1;

    private static final int PAYLOAD_BITS = 42;
    private static final long PAYLOAD_MASK = (1L << PAYLOAD_BITS) - 1;
    private static final long USED = 1L << 63;
    private static final long TEXT = 1L << 62;
    private static final int MAX_DIGITS = 19;

    private final Scratch scratch;
    private final long tableBytes;
    private final ScratchLongs texts;
    /** Unknown to the input, so that no file's IDs can be made to collide. */
    private final long seed = ThreadLocalRandom.current().nextLong();

    private ScratchLongs slots;
    private long capacity = 1024;
    private long size;
    private long textsEnd;

    // The ID that is being looked for.
    private long key;
    private long tag;
    private long[] words = new long[8];
    private int wordCount;

    ExternalIds(Scratch scratch, long memoryBytes) {
        this.scratch = scratch;
        this.tableBytes = memoryBytes / 2;
        this.texts = new ScratchLongs(scratch, memoryBytes / 2);
        this.slots = newSlots();
    }

    long get(int space, Object id) {
        return ordinalAt(find(space, id));
    }

    /** Returns the ordinal that the ID already has, or gives it this one and returns {@link #ABSENT}. */
    long putIfAbsent(int space, Object id, long ordinal) {
        long slot = find(space, id);
        long existing = ordinalAt(slot);
        if (existing == ABSENT) {
            slots.set(2 * slot, key);
            slots.set(2 * slot + 1, tag | ((tag & TEXT) == 0 ? ordinal : storeText(ordinal)));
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
    private long find(int space, Object id) {
        tag = USED | (long) space << PAYLOAD_BITS;
        if (id instanceof Long number) {
            key = number;
        } else if (!readInteger((String) id)) {
            tag |= TEXT;
            readText((String) id);
        }
        for (long slot = home(key, tag); ; slot = (slot + 1) & (capacity - 1)) {
            long entry = slots.get(2 * slot + 1);
            if (entry == 0
                    || ((entry & ~PAYLOAD_MASK) == tag
                            && slots.get(2 * slot) == key
                            && ((tag & TEXT) == 0 || hasText(entry & PAYLOAD_MASK)))) {
                return slot;
            }
        }
    }

    private long ordinalAt(long slot) {
        long entry = slots.get(2 * slot + 1);
        if (entry == 0) {
            return ABSENT;
        }
        return (entry & TEXT) == 0 ? entry & PAYLOAD_MASK : texts.get(entry & PAYLOAD_MASK);
    }

    private long home(long slotKey, long slotTag) {
        return HashCommon.murmurHash3((slotKey ^ seed) + HashCommon.mix(slotTag >>> PAYLOAD_BITS)) & (capacity - 1);
    }

    /** Whether the text is just how some integer is printed. */
    private boolean readInteger(String text) {
        int start = text.startsWith("-") ? 1 : 0;
        if (text.length() == start || text.length() > start + MAX_DIGITS) {
            return false;
        }
        long magnitude = 0;
        for (int i = start; i < text.length(); i++) {
            char digit = text.charAt(i);
            if (digit < '0' || digit > '9') {
                return false;
            }
            magnitude = 10 * magnitude + (digit - '0');
        }
        key = start == 0 ? magnitude : -magnitude;
        return Long.toString(key).equals(text);
    }

    private void readText(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        wordCount = 1 + (bytes.length + 7) / 8;
        if (words.length < wordCount) {
            words = new long[2 * wordCount];
        }
        words[0] = bytes.length;
        key = HashCommon.murmurHash3(seed + bytes.length);
        for (int i = 1; i < wordCount; i++) {
            words[i] = SortBuffer.prefix(bytes, 8 * (i - 1), bytes.length);
            key = HashCommon.murmurHash3(key ^ words[i]);
        }
    }

    private boolean hasText(long start) {
        for (int i = 0; i < wordCount; i++) {
            if (texts.get(start + 1 + i) != words[i]) {
                return false;
            }
        }
        return true;
    }

    private long storeText(long ordinal) {
        long start = textsEnd;
        textsEnd += 1 + wordCount;
        texts.reserve(textsEnd);
        texts.set(start, ordinal);
        for (int i = 0; i < wordCount; i++) {
            texts.set(start + 1 + i, words[i]);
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
