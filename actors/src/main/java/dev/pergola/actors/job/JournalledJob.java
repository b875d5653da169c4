package dev.pergola.actors.job;

import com.typesafe.config.Config;
import dev.pergola.actors.journal.JournalEvent;
import dev.pergola.actors.journal.OpenJournal;
import java.util.Optional;
import org.apache.pekko.persistence.typed.PersistenceId;
import org.apache.pekko.persistence.typed.javadsl.EventSourcedBehavior;
import org.apache.pekko.persistence.typed.javadsl.RetentionCriteria;

/** A job whose events are in its database's journal, whichever journal the ActorSystem has for itself. */
abstract class JournalledJob<C, E extends JournalEvent, S> extends EventSourcedBehavior<C, E, S> {
    private static final int EVENTS_BETWEEN_SNAPSHOTS = 16;

    JournalledJob(PersistenceId id) {
        super(id);
    }

    @Override
    public final String journalPluginId() {
        return OpenJournal.JOURNAL_PLUGIN;
    }

    @Override
    public final String snapshotPluginId() {
        return OpenJournal.SNAPSHOT_PLUGIN;
    }

    @Override
    public final Optional<Config> journalPluginConfig() {
        return Optional.of(OpenJournal.PLUGIN_SETTINGS);
    }

    @Override
    public final Optional<Config> snapshotPluginConfig() {
        return Optional.of(OpenJournal.PLUGIN_SETTINGS);
    }

    @Override
    public RetentionCriteria retentionCriteria() {
        return RetentionCriteria.snapshotEvery(EVENTS_BETWEEN_SNAPSHOTS, 1).withDeleteEventsOnSnapshot();
    }
}
