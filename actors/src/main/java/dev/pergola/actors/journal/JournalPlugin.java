package dev.pergola.actors.journal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.persistence.AtomicWrite;
import org.apache.pekko.persistence.PersistentRepr;
import org.apache.pekko.persistence.journal.japi.AsyncWriteJournal;
import scala.concurrent.Future;
import scala.jdk.javaapi.CollectionConverters;

/** Pekko's journal for the jobs of every database in one system. Pekko creates it, on a thread that may block. */
public final class JournalPlugin extends AsyncWriteJournal {
    /** Pekko sends the writes of one persistence ID at a time. */
    @Override
    public Future<Iterable<Optional<Exception>>> doAsyncWriteMessages(Iterable<AtomicWrite> writes) {
        return OpenJournal.call(writes.iterator().next().persistenceId(), (journal, job) -> {
            List<Optional<Exception>> rejections = new ArrayList<>();
            writes.forEach(write -> rejections.add(append(write, journal, job)));
            return rejections;
        });
    }

    @Override
    public Future<Void> doAsyncDeleteMessagesTo(String persistenceId, long to) {
        return OpenJournal.run(persistenceId, (journal, job) -> journal.deleteEvents(job, to));
    }

    @Override
    public Future<Void> doAsyncReplayMessages(
            String persistenceId, long from, long to, long limit, Consumer<PersistentRepr> each) {
        Consumer<JournalEntry> translated = event -> each.accept(PersistentRepr.apply(
                        event.payload(),
                        event.sequence(),
                        persistenceId,
                        "",
                        false,
                        ActorRef.noSender(),
                        event.writer())
                .withTimestamp(event.epochMillis()));
        return OpenJournal.run(persistenceId, (journal, job) -> journal.replay(job, from, to, limit, translated));
    }

    @Override
    public Future<Long> doAsyncReadHighestSequenceNr(String persistenceId, long from) {
        return OpenJournal.call(persistenceId, Journal::highestSequence);
    }

    /** Events that cannot be encoded are rejected. Any other failure leaves the outcome open, and stops the job. */
    private static Optional<Exception> append(AtomicWrite write, Journal journal, String job) {
        long now = System.currentTimeMillis();
        List<JournalEntry> events = CollectionConverters.asJava(write.payload()).stream()
                .map(event -> new JournalEntry(event.sequenceNr(), now, event.writerUuid(), event.payload()))
                .toList();
        try {
            journal.append(job, events);
            return Optional.empty();
        } catch (IllegalArgumentException unknownClass) {
            return Optional.of(unknownClass);
        }
    }
}
