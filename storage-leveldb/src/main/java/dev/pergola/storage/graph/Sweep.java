package dev.pergola.storage.graph;

import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.VertexRecord;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Removes what dropping a table or its index has left, a step at a time between commits. The header alone says what
 * that is, so a sweep goes on after a kill. Only the writer calls it.
 */
final class Sweep {
    private static final int ROWS_PER_STEP = 8192;
    private static final int NO_LABEL = -1;
    private static final byte[] NO_RECORD = {};

    private final Snapshots snapshots;
    private final CommitLog log;
    private final FoldSchedule folds;
    private @Nullable IndexRemoval removal;

    /** The schema that was last found to leave nothing. */
    private @Nullable Schema clean;

    /** The label key that the last step ended at. Starting afresh would pass over all that it has deleted. */
    private byte[] reached = {};

    Sweep(Snapshots snapshots, CommitLog log, FoldSchedule folds) {
        this.snapshots = snapshots;
        this.log = log;
        this.folds = folds;
    }

    /** Does a bounded amount of work, and returns false if there was none. */
    boolean step() {
        GraphHeader header = snapshots.newest().header();
        Schema schema = header.schema();
        if (!schema.hasCatalog() || schema.equals(clean)) {
            return false;
        }
        IndexRemoval current = removal != null ? removal : nextRemoval(schema);
        if (current != null) {
            removal = null;
            removal = current.step() ? null : current;
            return true;
        }
        int label = droppedLabel(header);
        boolean deleted = label != NO_LABEL && deleteRows(label);
        clean = deleted ? null : schema;
        return deleted;
    }

    private @Nullable IndexRemoval nextRemoval(Schema schema) {
        return schema.allIndexes().stream()
                .filter(index -> index.state() == IndexDefinition.State.DROPPING)
                .findFirst()
                .map(index -> new IndexRemoval(index, snapshots, log, failed -> {}))
                .orElse(null);
    }

    private static int droppedLabel(GraphHeader header) {
        IntSet used = new IntOpenHashSet();
        header.schema().catalog().tables().forEach(table -> used.add(table.label()));
        for (int label = 0; label < header.schema().labels(ElementKind.VERTEX).size(); label++) {
            if (header.vertices().withLabel(label) > 0 && !used.contains(label)) {
                return label;
            }
        }
        return NO_LABEL;
    }

    /** False if the label's count is wrong, which only a repair mends. */
    private boolean deleteRows(int label) {
        Snapshot snapshot = snapshots.newest();
        byte[] first = Keys.label(ElementKind.VERTEX, label, 0);
        byte[] until = Keys.label(ElementKind.VERTEX, label + 1, 0);
        boolean resumes = Arrays.compareUnsigned(first, reached) < 0 && Arrays.compareUnsigned(reached, until) < 0;
        List<KeyValue> members = snapshot.view().read(resumes ? reached : first, until, ROWS_PER_STEP);
        List<ElementChange> changes = new ArrayList<>(members.size());
        for (KeyValue member : members) {
            VertexRecord row = snapshot.reader().vertex(Keys.labelledElement(member.key()));
            if (row != null) {
                changes.add(new ElementChange(row, null, NO_RECORD));
            }
        }
        reached = members.size() < ROWS_PER_STEP
                ? new byte[0]
                : members.get(ROWS_PER_STEP - 1).key();
        if (changes.isEmpty()) {
            return resumes;
        }
        KeyBatch batch = new KeyBatch();
        VersionEditor editor = VersionEditor.commit(
                snapshot.version(), snapshot.header().schema(), snapshot.pages(), batch, folds::changed);
        editor.apply(changes);
        snapshots.publish(editor.finish(), batch);
        folds.catchUp();
        return true;
    }
}
