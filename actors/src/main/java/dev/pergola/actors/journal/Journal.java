package dev.pergola.actors.journal;

import static dev.pergola.actors.journal.JournalKeys.EVENT;
import static dev.pergola.actors.journal.JournalKeys.HIGHEST;
import static dev.pergola.actors.journal.JournalKeys.SNAPSHOT;
import static dev.pergola.actors.journal.JournalKeys.UNFINISHED;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.keyspace.Keyspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The events and snapshots of one database's jobs. Each change is one synced batch. Ranges include both their ends. */
public final class Journal {
    private final Keyspace keys;
    private final JournalCodec codec;

    public Journal(Keyspace keys, JournalCodec codec) {
        this.keys = keys;
        this.codec = codec;
    }

    /** The IDs of the jobs that have begun and not ended. It costs one seek if there are none, and decodes no event. */
    public static List<String> unfinishedJobs(Keyspace keys) {
        return jobsIn(keys, UNFINISHED);
    }

    /** The IDs of all jobs. */
    public List<String> jobs() {
        return jobsIn(keys, HIGHEST);
    }

    /** The job's newest snapshot, if it has one, and then its events since. */
    public List<Object> history(String job) {
        List<Object> history = new ArrayList<>();
        try (KeyView view = keys.view()) {
            long from = 0;
            for (KeyValue stored : range(view, SNAPSHOT, job, 0, Long.MAX_VALUE)) {
                JournalEntry snapshot = JournalEntry.decode(stored, codec);
                history.clear();
                history.add(snapshot.payload());
                from = snapshot.sequence() + 1;
            }
            for (KeyValue stored : range(view, EVENT, job, from, Long.MAX_VALUE)) {
                history.add(JournalEntry.decode(stored, codec).payload());
            }
        }
        return history;
    }

    /** Deletes all that is stored of a job that has no actor. */
    public void forget(String job) {
        KeyBatch batch = new KeyBatch();
        try (KeyView view = keys.view()) {
            for (byte family : new byte[] {EVENT, SNAPSHOT}) {
                range(view, family, job, 0, Long.MAX_VALUE).forEach(stored -> batch.delete(stored.key()));
            }
        }
        batch.delete(JournalKeys.of(HIGHEST, job));
        batch.delete(JournalKeys.of(UNFINISHED, job));
        keys.write(batch);
    }

    /** Stores all of the events, or none. */
    void append(String job, List<JournalEntry> events) {
        KeyBatch batch = new KeyBatch();
        events.forEach(event -> put(EVENT, job, event, batch));
        JournalEntry last = events.get(events.size() - 1);
        batch.put(
                JournalKeys.of(HIGHEST, job),
                Keys.writer().putNumber(last.sequence()).toBytes());
        if (last.payload() instanceof JournalEvent event && event.endsJob()) {
            batch.delete(JournalKeys.of(UNFINISHED, job));
        } else {
            batch.put(JournalKeys.of(UNFINISHED, job), new byte[0]);
        }
        keys.write(batch);
    }

    void replay(String job, long from, long to, long limit, Consumer<JournalEntry> each) {
        try (KeyView view = keys.view()) {
            long replayed = 0;
            for (KeyValue stored : range(view, EVENT, job, from, to)) {
                if (replayed++ >= limit) {
                    return;
                }
                each.accept(JournalEntry.decode(stored, codec));
            }
        }
    }

    long highestSequence(String job) {
        try (KeyView view = keys.view()) {
            KeyValue highest = view.find(JournalKeys.of(HIGHEST, job));
            return highest == null ? 0 : new ByteReader(highest.value()).getNumber();
        }
    }

    void deleteEvents(String job, long to) {
        delete(EVENT, job, to, stored -> true);
    }

    void saveSnapshot(String job, JournalEntry snapshot) {
        KeyBatch batch = new KeyBatch();
        put(SNAPSHOT, job, snapshot, batch);
        keys.write(batch);
    }

    Optional<JournalEntry> newestSnapshot(String job, Predicate<JournalEntry> wanted) {
        JournalEntry newest = null;
        try (KeyView view = keys.view()) {
            for (KeyValue stored : range(view, SNAPSHOT, job, 0, Long.MAX_VALUE)) {
                JournalEntry snapshot = JournalEntry.decode(stored, codec);
                newest = wanted.test(snapshot) ? snapshot : newest;
            }
        }
        return Optional.ofNullable(newest);
    }

    void deleteSnapshots(String job, Predicate<JournalEntry> unwanted) {
        delete(SNAPSHOT, job, Long.MAX_VALUE, stored -> unwanted.test(JournalEntry.decode(stored, codec)));
    }

    private static List<String> jobsIn(Keyspace keys, byte family) {
        List<String> jobs = new ArrayList<>();
        try (KeyView view = keys.view()) {
            for (KeyValue marker : view.family(family)) {
                jobs.add(JournalKeys.jobOf(marker.key()));
            }
        }
        return jobs;
    }

    private void put(byte family, String job, JournalEntry entry, KeyBatch batch) {
        byte[] key = JournalKeys.of(family, job, entry.sequence());
        batch.put(key, entry.encode(key, codec));
    }

    private void delete(byte family, String job, long to, Predicate<KeyValue> unwanted) {
        KeyBatch batch = new KeyBatch();
        try (KeyView view = keys.view()) {
            for (KeyValue stored : range(view, family, job, 0, to)) {
                if (unwanted.test(stored)) {
                    batch.delete(stored.key());
                }
            }
        }
        keys.write(batch);
    }

    private static Iterable<KeyValue> range(KeyView view, byte family, String job, long from, long to) {
        return from > to
                ? List.of()
                : view.scan(JournalKeys.of(family, job, from), Keys.after(JournalKeys.of(family, job, to)));
    }
}
