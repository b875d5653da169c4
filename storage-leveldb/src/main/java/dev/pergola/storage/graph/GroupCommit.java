package dev.pergola.storage.graph;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.read.GraphVersion;
import dev.pergola.storage.value.ValueKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One synced write for a group of proposals, each checked against the stored graph and those accepted before it. */
final class GroupCommit {
    private final Snapshots snapshots;
    private final CommitLog log;
    private final FoldSchedule folds;
    private final RequestMarkers markers;
    private final Snapshot start;
    private final KeyBatch batch = new KeyBatch();
    private GraphVersion version;

    GroupCommit(Snapshots snapshots, CommitLog log, FoldSchedule folds, RequestMarkers markers) {
        this.markers = markers;
        this.snapshots = snapshots;
        this.log = log;
        this.folds = folds;
        this.start = snapshots.newest();
        this.version = start.version();
    }

    List<CommitOutcome> run(List<Proposal> group, KeyBatch alongside) {
        batch.addAll(alongside);
        try {
            List<CommitOutcome> outcomes = new ArrayList<>(group.size());
            for (Proposal proposal : group) {
                outcomes.add(consider(proposal));
            }
            if (version.header().sequence() > start.sequence()) {
                if (group.stream().anyMatch(proposal -> proposal.marker != null)) {
                    markers.expire(start.view(), batch);
                }
                snapshots.publish(version, batch);
                log.trim();
            }
            return outcomes;
        } catch (CodedException failedWrite) {
            // Also for those already rejected: the reason may lie in a neighbour that was not stored after all.
            return Collections.nCopies(group.size(), new CommitOutcome.Rejected(failedWrite));
        } finally {
            log.rollBackTo(snapshots.newest().sequence());
        }
    }

    private CommitOutcome consider(Proposal proposal) {
        Schema schema = version.header().schema();
        boolean addsNames = !proposal.schemaWritten.hasNamesOf(proposal.schemaRead);
        boolean restsOnNames = addsNames || proposal.reads.hasMissedName();
        if (restsOnNames && !schema.hasNamesOf(proposal.schemaRead)) {
            return conflict("added a label or a property name while this one used a new or unknown name");
        } else if (TableChanges.outdates(schema, proposal)) {
            return conflict("changed the definition of a table, an index or a view");
        } else if (log.outdates(proposal)
                || (proposal.reads.hasReadKeys() && gainedFormOfTime(proposal.schemaRead, schema))) {
            return conflict("changed something that this one had read");
        }
        Schema named = addsNames ? schema.withNamesOf(proposal.schemaWritten) : schema;
        boolean defines = TableChanges.redefines(proposal.schemaRead, proposal.schemaWritten);
        KeyBatch keys = new KeyBatch();
        VersionEditor editor = VersionEditor.commit(
                version, defines ? TableChanges.merge(named, proposal) : named, start.pages(), keys, folds::changed);
        try {
            editor.apply(proposal.changes);
            proposal.tables.newIndexes().forEach(editor::addIndex);
        } catch (CodedException refused) {
            return new CommitOutcome.Rejected(refused);
        }
        version = editor.finish();
        batch.addAll(keys);
        IdentityCounters.write(proposal.tables.drawn(), batch);
        long sequence = version.header().sequence();
        List<byte[]> changedKeys = editor.indexKeys();
        if (proposal.marker != null) {
            markers.write(proposal.marker, sequence, batch);
            changedKeys.add(proposal.marker.key());
        }
        boolean dropsIndex =
                defines && TableChanges.dropsIndex(schema, version.header().schema());
        log.add(new CommitLog.Commit(sequence, proposal.changes, changedKeys, dropsIndex));
        return new CommitOutcome.Committed(sequence);
    }

    /**
     * Text may equal a date-time under another key, and a seek looks under both only if the property has held both. So
     * when an indexed property first holds either, the ranges that earlier seeks recorded no longer cover their answers.
     */
    private static boolean gainedFormOfTime(Schema read, Schema now) {
        int forms = ValueKind.TEXT.bit() | ValueKind.DATETIME.bit();
        for (IndexDefinition index : read.indexes()) {
            for (int i = 0; i < index.properties().size(); i++) {
                int property = index.properties().getInt(i);
                if ((now.kindsHeld(index.kind(), property) & ~read.kindsHeld(index.kind(), property) & forms) != 0) {
                    return true;
                }
            }
        }
        return false;
    }

    private static CommitOutcome conflict(String what) {
        return new CommitOutcome.Rejected(new CodedException(
                ErrorCode.VERSION_CONFLICT,
                "Another transaction " + what + ", so nothing was written. Run the transaction again."));
    }
}
