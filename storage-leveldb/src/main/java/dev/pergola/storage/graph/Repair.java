package dev.pergola.storage.graph;

import static java.util.Objects.requireNonNull;

import dev.pergola.storage.check.DerivedKeys;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.read.GraphVersion;
import dev.pergola.storage.span.Span;
import dev.pergola.storage.span.SpanTable;
import dev.pergola.storage.span.StoredPages;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Makes every derived key follow from the records again, a page of keys at a time between commits. It never changes a
 * record. The phases remove stray keys, add missing ones, outdate wrong pages, and recount. Only the writer calls it.
 */
public final class Repair implements AutoCloseable {
    /** The family that each phase walks. Strays go first, since one may hold a unique key that a record needs. */
    private static final byte[] WALKED = {
        Keys.IN, Keys.LABEL, Keys.OUT, Keys.INDEX, Keys.UNIQUE, Keys.VERTEX, Keys.EDGE, Keys.SPAN
    };

    /** One for each family, and the recount. */
    public static final int PHASES = WALKED.length + 1;

    private static final int KEYS_PER_STEP = 512;
    private static final long NANOS_BETWEEN_POSITIONS = 200_000_000;

    private final Snapshots snapshots;
    private final CommitLog log;
    private final FoldSchedule folds;
    private RepairProgress progress;
    private long lastStoredNanos = System.nanoTime();
    private @Nullable Recount recount;

    /** What one step found to do. */
    private static final class Mending {
        private final KeyBatch batch = new KeyBatch();
        /** Keys whose spans must be packed afresh. */
        private final Set<byte[]> touched = new TreeSet<>(Arrays::compareUnsigned);

        private long mended;

        void touch(byte[] key) {
            mended++;
            touched.add(key);
        }
    }

    Repair(String job, Snapshots snapshots, CommitLog log, FoldSchedule folds) {
        this.snapshots = snapshots;
        this.log = log;
        this.folds = folds;
        this.progress = RepairProgress.read(snapshots.newest().view(), job);
    }

    /** Does a bounded amount of work, unless the repair is done. After a failure it may be called again. */
    public RepairProgress step() {
        if (progress.phase() < WALKED.length) {
            walk(WALKED[progress.phase()]);
        } else if (!progress.isDone()) {
            recount();
        }
        return progress;
    }

    /** Frees what an unfinished repair holds. A new one for the same job goes on from the stored position. */
    @Override
    public void close() {
        if (recount != null) {
            recount.close();
            recount = null;
        }
    }

    private void walk(byte family) {
        Snapshot snapshot = snapshots.newest();
        byte[] from = progress.nextKey().length > 0 ? progress.nextKey() : new byte[] {family};
        int limit = family == Keys.SPAN ? 1 : KEYS_PER_STEP;
        List<KeyValue> entries = snapshot.view().read(from, new byte[] {(byte) (family + 1)}, limit);
        DerivedKeys derived = new DerivedKeys(snapshot.view(), snapshot.header().schema());
        SpanTable spans = snapshot.version().spans();
        Mending mending = new Mending();
        for (KeyValue entry : entries) {
            byte[] key = entry.key();
            if (family == Keys.SPAN) {
                mendPages(Arrays.copyOfRange(key, 1, key.length), snapshot, mending);
            } else if (family == Keys.VERTEX || family == Keys.EDGE) {
                addMissingKeys(derived.decode(entry), derived, snapshot.view(), mending);
            } else if (derived.isInUnreadyIndex(key)) {
                continue;
            } else if (!derived.isJustified(entry)) {
                mending.batch.delete(key);
                mending.touch(key);
                continue;
            }
            if (StoredPages.isPaged(key) && spans.covering(key) == null) {
                mending.touch(key);
            }
        }
        byte[] nextKey = entries.isEmpty()
                ? new byte[0]
                : Keys.after(entries.get(entries.size() - 1).key());
        store(snapshot.header(), mending, entries.isEmpty() ? 1 : 0, nextKey, entries.size());
    }

    private static void addMissingKeys(
            @Nullable ElementRecord element, DerivedKeys derived, KeyView view, Mending mending) {
        for (KeyValue expected : element == null ? List.<KeyValue>of() : derived.of(element)) {
            // A key that is there is this element's or, since the strays are gone, that of a true duplicate.
            if (view.find(expected.key()) == null && !mending.touched.contains(expected.key())) {
                mending.batch.put(expected.key(), expected.value());
                mending.touch(expected.key());
            }
        }
    }

    private static void mendPages(byte[] firstKey, Snapshot snapshot, Mending mending) {
        SpanTable spans = snapshot.version().spans();
        Span span = spans.covering(firstKey);
        if (span == null || !span.restsOnStoredPages()) {
            return;
        } else if (!span.isSealed()) {
            // Its stored pages are older than its keys, so they cannot be compared.
            mending.touched.add(firstKey);
        } else if (!StoredPages.matchKeys(span, spans, snapshot.view(), snapshot.header())) {
            mending.touch(firstKey);
        }
    }

    private void recount() {
        if (recount == null) {
            recount = new Recount(snapshots.acquire());
        }
        int examined = recount.step();
        Mending mending = new Mending();
        GraphHeader header = snapshots.newest().header();
        if (examined == 0) {
            header = recount.correct(header);
            mending.mended = recount.corrections();
        }
        store(header, mending, examined == 0 ? 1 : 0, new byte[0], examined);
        if (examined == 0) {
            close();
        }
    }

    /** Steps that find nothing wrong store their position only now and then, since repeating them does no harm. */
    private void store(GraphHeader header, Mending mending, int phasesEnded, byte[] nextKey, int examined) {
        RepairProgress next = new RepairProgress(
                progress.job(),
                progress.phase() + phasesEnded,
                nextKey,
                progress.examined() + examined,
                progress.mended() + mending.mended);
        boolean changes = mending.mended > 0 || !mending.touched.isEmpty();
        if (changes || next.isDone() || System.nanoTime() - lastStoredNanos > NANOS_BETWEEN_POSITIONS) {
            SpanTable spans = snapshots.newest().version().spans();
            mending.touched.removeIf(key -> !StoredPages.isPaged(key));
            for (byte[] key : mending.touched) {
                spans = spans.withSpanFromKeys(key, mending.batch, snapshots.cache());
            }
            next.write(mending.batch);
            snapshots.publish(new GraphVersion(header.next(), spans), mending.batch);
            lastStoredNanos = System.nanoTime();
            for (byte[] key : mending.touched) {
                folds.changed(requireNonNull(spans.covering(key)));
            }
            if (mending.mended > 0) {
                log.forgetUpTo(snapshots.newest().sequence());
            }
        }
        progress = next;
    }
}
