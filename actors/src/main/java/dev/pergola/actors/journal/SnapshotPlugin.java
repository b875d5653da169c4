package dev.pergola.actors.journal;

import java.util.Optional;
import java.util.function.Predicate;
import org.apache.pekko.persistence.SelectedSnapshot;
import org.apache.pekko.persistence.SnapshotMetadata;
import org.apache.pekko.persistence.SnapshotSelectionCriteria;
import org.apache.pekko.persistence.snapshot.japi.SnapshotStore;
import scala.concurrent.Future;

/** Pekko's snapshot store for the jobs of every database in one system. Pekko creates it, on a thread that may block. */
public final class SnapshotPlugin extends SnapshotStore {
    @Override
    public Future<Optional<SelectedSnapshot>> doLoadAsync(String persistenceId, SnapshotSelectionCriteria criteria) {
        return OpenJournal.call(
                persistenceId,
                (journal, job) -> journal.newestSnapshot(job, matching(criteria))
                        .map(found -> new SelectedSnapshot(
                                new SnapshotMetadata(persistenceId, found.sequence(), found.epochMillis()),
                                found.payload())));
    }

    @Override
    public Future<Void> doSaveAsync(SnapshotMetadata metadata, Object state) {
        JournalEntry snapshot = new JournalEntry(metadata.sequenceNr(), metadata.timestamp(), "", state);
        return OpenJournal.run(metadata.persistenceId(), (journal, job) -> journal.saveSnapshot(job, snapshot));
    }

    @Override
    public Future<Void> doDeleteAsync(SnapshotMetadata metadata) {
        return delete(metadata.persistenceId(), snapshot -> snapshot.sequence() == metadata.sequenceNr());
    }

    @Override
    public Future<Void> doDeleteAsync(String persistenceId, SnapshotSelectionCriteria criteria) {
        return delete(persistenceId, matching(criteria));
    }

    private static Future<Void> delete(String persistenceId, Predicate<JournalEntry> unwanted) {
        return OpenJournal.run(persistenceId, (journal, job) -> journal.deleteSnapshots(job, unwanted));
    }

    private static Predicate<JournalEntry> matching(SnapshotSelectionCriteria criteria) {
        return snapshot -> snapshot.sequence() >= criteria.minSequenceNr()
                && snapshot.sequence() <= criteria.maxSequenceNr()
                && snapshot.epochMillis() >= criteria.minTimestamp()
                && snapshot.epochMillis() <= criteria.maxTimestamp();
    }
}
