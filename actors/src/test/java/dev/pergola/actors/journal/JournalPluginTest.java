package dev.pergola.actors.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.ConfigFactory;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.folder.DatabaseFolder;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.KeyView;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.apache.pekko.actor.AbstractActor;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.Props;
import org.apache.pekko.persistence.AtomicWrite;
import org.apache.pekko.persistence.DeleteMessagesSuccess;
import org.apache.pekko.persistence.DeleteSnapshotSuccess;
import org.apache.pekko.persistence.DeleteSnapshotsSuccess;
import org.apache.pekko.persistence.JournalProtocol;
import org.apache.pekko.persistence.Persistence;
import org.apache.pekko.persistence.PersistentEnvelope;
import org.apache.pekko.persistence.PersistentRepr;
import org.apache.pekko.persistence.SaveSnapshotSuccess;
import org.apache.pekko.persistence.SnapshotMetadata;
import org.apache.pekko.persistence.SnapshotProtocol;
import org.apache.pekko.persistence.SnapshotSelectionCriteria;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.jdk.javaapi.CollectionConverters;

/** Pekko's contract for journals and snapshot stores, spoken to the plugins in Pekko's own messages. */
class JournalPluginTest {
    private static final long ALL = Long.MAX_VALUE;
    private static final ActorSystem SYSTEM =
            ActorSystem.create("journal", ConfigFactory.load(ConfigFactory.parseString("pekko.loglevel = OFF")));
    private static final ActorRef JOURNAL =
            Persistence.get(SYSTEM).journalFor(OpenJournal.JOURNAL_PLUGIN, OpenJournal.PLUGIN_SETTINGS);
    private static final ActorRef SNAPSHOTS =
            Persistence.get(SYSTEM).snapshotStoreFor(OpenJournal.SNAPSHOT_PLUGIN, OpenJournal.PLUGIN_SETTINGS);
    private static final JournalCodec TEXT = new JournalCodec() {
        @Override
        public byte[] encode(Object value) {
            if (value instanceof String text) {
                return text.getBytes(UTF_8);
            }
            throw new IllegalArgumentException("not text");
        }

        @Override
        public Object decode(byte[] bytes) {
            return new String(bytes, UTF_8);
        }
    };

    private static final class Inbox extends AbstractActor {
        private final BlockingQueue<Object> replies;

        Inbox(BlockingQueue<Object> replies) {
            this.replies = replies;
        }

        @Override
        public Receive createReceive() {
            return receiveBuilder().matchAny(replies::add).build();
        }
    }

    @TempDir
    Path path;

    private final BlockingQueue<Object> replies = new LinkedBlockingQueue<>();
    private final ActorRef inbox = SYSTEM.actorOf(Props.create(Inbox.class, () -> new Inbox(replies)));
    private DatabaseFolder folder;
    private OpenJournal journal;

    @BeforeEach
    void open() {
        folder = DatabaseFolder.open(path);
        journal = new OpenJournal(new Journal(folder.journal(), TEXT));
    }

    @AfterEach
    void close() {
        journal.close();
        folder.close();
    }

    @AfterAll
    static void stopSystem() {
        SYSTEM.terminate();
    }

    @Test
    void replaysWithinBoundsAndLimitAlsoAfterReopening() throws InterruptedException {
        writeFive("job");
        writeFive("job2");
        close();
        open();
        assertThat(replay("job", 1, ALL, ALL)).containsExactly("e1", "e2", "e3", "e4", "e5", 5L);
        assertThat(replay("job", 2, 4, ALL)).containsExactly("e2", "e3", "e4", 5L);
        assertThat(replay("job", 2, 4, 2)).containsExactly("e2", "e3", 5L);
        assertThat(replay("job", 1, ALL, 0)).containsExactly(5L);
        assertThat(replay("job", 3, 2, ALL)).containsExactly(5L);
        assertThat(replay("jo", 1, ALL, ALL)).containsExactly(0L);
    }

    @Test
    void keepsTheHighestNumberWhenEventsAreDeleted() throws InterruptedException {
        writeFive("job");
        JOURNAL.tell(new JournalProtocol.DeleteMessagesTo(id("job"), 3, inbox), inbox);
        assertThat(next()).isEqualTo(new DeleteMessagesSuccess(3));
        assertThat(replay("job", 1, ALL, ALL)).containsExactly("e4", "e5", 5L);
        JOURNAL.tell(new JournalProtocol.DeleteMessagesTo(id("job"), ALL, inbox), inbox);
        assertThat(next()).isInstanceOf(DeleteMessagesSuccess.class);
        assertThat(replay("job", 1, ALL, ALL)).containsExactly(5L);
    }

    @Test
    void rejectsAllOfAnAtomicWriteThatCannotBeEncodedAndNoOther() throws InterruptedException {
        String id = id("job");
        send(atomic(id, 1, "a"), atomic(id, 2, "b", 7), atomic(id, 4, "d"));
        assertThat(nextKinds(5))
                .containsExactly(
                        "WriteMessagesSuccessful$",
                        "WriteMessageSuccess",
                        "WriteMessageRejected",
                        "WriteMessageRejected",
                        "WriteMessageSuccess");
        assertThat(replay("job", 1, ALL, ALL)).containsExactly("a", "d", 4L);
    }

    @Test
    void failuresOfAClosedDatabaseDoNotShutOutTheNext() throws InterruptedException {
        String stale = id("job");
        close();
        open();
        for (int i = 0; i < 30; i++) {
            send(atomic(stale, 1, "lost"));
            assertThat(nextKinds(2)).containsExactly("WriteMessagesFailed", "WriteMessageFailure");
        }
        writeFive("job");
        assertThat(replay("job", 1, 1, ALL)).containsExactly("e1", 5L);
    }

    @Test
    void selectsAndDeletesSnapshotsByNumberAndTime() throws InterruptedException {
        for (long number : List.of(10L, 20L, 20L, 300L)) {
            SNAPSHOTS.tell(
                    new SnapshotProtocol.SaveSnapshot(new SnapshotMetadata(id("job"), number, 0), "s" + number), inbox);
            assertThat(next()).isInstanceOf(SaveSnapshotSuccess.class);
        }
        SnapshotSelectionCriteria any = SnapshotSelectionCriteria.latest();
        assertThat(load("job", any, ALL)).isEqualTo("s300");
        assertThat(load("job", any, 299)).isEqualTo("s20");
        assertThat(load("job", SnapshotSelectionCriteria.create(19, ALL), ALL)).isEqualTo("s10");
        assertThat(load("job", SnapshotSelectionCriteria.create(19, ALL, 11, 0), ALL))
                .isNull();
        assertThat(load("job", SnapshotSelectionCriteria.create(ALL, 1000), ALL))
                .isNull();
        assertThat(load("other", any, ALL)).isNull();

        SNAPSHOTS.tell(new SnapshotProtocol.DeleteSnapshot(new SnapshotMetadata(id("job"), 300, 0)), inbox);
        assertThat(next()).isInstanceOf(DeleteSnapshotSuccess.class);
        SNAPSHOTS.tell(
                new SnapshotProtocol.DeleteSnapshots(id("job"), SnapshotSelectionCriteria.create(10, ALL)), inbox);
        assertThat(next()).isInstanceOf(DeleteSnapshotsSuccess.class);
        assertThat(load("job", any, ALL)).isEqualTo("s20");
        assertThat(load("job", any, 19)).isNull();
    }

    /** The last four bytes are the CRC-32C of the key and of the bytes before them. */
    @Test
    void storesEntriesInAFrozenFormAndRefusesEveryFlippedBit() {
        Journal direct = new Journal(folder.journal(), TEXT);
        direct.append("j", List.of(new JournalEntry(258, 7, "w", "hi")));
        List<KeyValue> stored = new ArrayList<>();
        try (KeyView view = folder.journal().view()) {
            view.all().forEach(stored::add);
        }
        HexFormat hex = HexFormat.of();
        assertThat(stored.stream().map(entry -> hex.formatHex(entry.key()) + "=" + hex.formatHex(entry.value())))
                .containsExactly("65016a0000000000000102=01070177026869f318a55f", "68016a=8102", "75016a=");
        assertThat(Journal.unfinishedJobs(folder.journal())).containsExactly("j");

        KeyValue event = stored.get(0);
        for (int bit = 0; bit < event.value().length * Byte.SIZE; bit++) {
            byte[] flipped = event.value().clone();
            flipped[bit / Byte.SIZE] ^= (byte) (1 << (bit % Byte.SIZE));
            assertThatThrownBy(() -> JournalEntry.decode(new KeyValue(event.key(), flipped), TEXT))
                    .isInstanceOfSatisfying(
                            CodedException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.CORRUPT_STORE));
        }
    }

    private String id(String job) {
        return journal.persistenceId(job).id();
    }

    private void writeFive(String job) throws InterruptedException {
        send(atomic(id(job), 1, "e1"), atomic(id(job), 2, "e2", "e3", "e4"), atomic(id(job), 5, "e5"));
        assertThat(nextKinds(6)).containsOnly("WriteMessagesSuccessful$", "WriteMessageSuccess");
    }

    private AtomicWrite atomic(String id, long first, Object... events) {
        List<PersistentRepr> all = LongStream.range(0, events.length)
                .mapToObj(i -> PersistentRepr.apply(events[(int) i], first + i, id, "", false, inbox, "writer"))
                .toList();
        return new AtomicWrite(CollectionConverters.asScala(all).toSeq());
    }

    private void send(PersistentEnvelope... writes) {
        JOURNAL.tell(
                new JournalProtocol.WriteMessages(
                        CollectionConverters.asScala(List.of(writes)).toSeq(), inbox, 1),
                inbox);
    }

    /** The events, and then the highest sequence number. */
    private List<Object> replay(String job, long from, long to, long limit) throws InterruptedException {
        JOURNAL.tell(new JournalProtocol.ReplayMessages(from, to, limit, id(job), inbox), inbox);
        List<Object> replayed = new ArrayList<>();
        Object reply = next();
        for (; reply instanceof JournalProtocol.ReplayedMessage message; reply = next()) {
            assertThat(message.persistent().persistenceId()).isEqualTo(id(job));
            assertThat(message.persistent().writerUuid()).isEqualTo("writer");
            replayed.add(message.persistent().payload());
        }
        replayed.add(((JournalProtocol.RecoverySuccess) reply).highestSequenceNr());
        return replayed;
    }

    private Object load(String job, SnapshotSelectionCriteria criteria, long to) throws InterruptedException {
        SNAPSHOTS.tell(new SnapshotProtocol.LoadSnapshot(id(job), criteria, to), inbox);
        var found = ((SnapshotProtocol.LoadSnapshotResult) next()).snapshot();
        return found.isEmpty() ? null : found.get().snapshot();
    }

    private List<String> nextKinds(int count) throws InterruptedException {
        List<String> kinds = new ArrayList<>();
        while (kinds.size() < count) {
            kinds.add(next().getClass().getName().replaceFirst("^[^$]*\\$", ""));
        }
        return kinds;
    }

    private Object next() throws InterruptedException {
        Object reply = replies.poll(30, TimeUnit.SECONDS);
        assertThat(reply).isNotNull();
        return reply;
    }
}
