package dev.pergola.storage.graph;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.IndexDefinition.State;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.Schema;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Declares an index, fills it a step at a time between commits, which maintain it meanwhile, and makes it ready. Only
 * the writer calls it.
 */
public final class IndexBuild {
    private final Snapshots snapshots;
    private final IndexDefinition index;
    private final IndexRemoval removal;

    /** The store's, which has this build's fill for as long as that goes on. */
    private final Set<IndexFill> fills;

    private final IndexFill fill;
    private @Nullable CodedException failure;

    /** Declares the index. */
    IndexBuild(
            IndexRequest request,
            Path scratch,
            Snapshots snapshots,
            CommitLog log,
            FoldSchedule folds,
            Set<IndexFill> fills,
            Consumer<IndexDefinition> onFailedRemoval) {
        this.snapshots = snapshots;
        this.fills = fills;
        Schema schema = withNames(snapshots.newest().header().schema(), request);
        this.index = define(schema, request);
        this.removal = new IndexRemoval(index, snapshots, log, onFailedRemoval);
        publish(schema.withIndex(index));
        this.fill = new IndexFill(index, snapshots, folds, scratch);
        fills.add(fill);
    }

    /**
     * Does a bounded amount of work, and returns whether the index is ready. If the records do not allow the index,
     * later steps remove it again, and the last of them throws.
     */
    public boolean step() {
        try {
            if (failure == null) {
                return advance();
            }
            endFill();
        } catch (CodedException refused) {
            abandon(refused);
            return false;
        }
        if (removal.step()) {
            throw failure;
        }
        return false;
    }

    /** Gives the index up. Further steps remove it, and then throw the reason. */
    public void abandon(CodedException reason) {
        if (failure == null) {
            failure = reason;
        }
    }

    private boolean advance() {
        Schema schema = snapshots.newest().header().schema();
        if (!schema.allIndexes().contains(index)) {
            throw new CodedException(
                    ErrorCode.CANCELLED, "The index " + index.name() + " was dropped while it was being built.");
        } else if (!fill.step()) {
            return false;
        }
        endFill();
        publish(schema.withIndex(index.in(State.READY)));
        return true;
    }

    private void endFill() {
        if (fills.remove(fill)) {
            fill.close();
        }
    }

    private void publish(Schema schema) {
        Snapshot snapshot = snapshots.newest();
        KeyBatch batch = new KeyBatch();
        snapshots.publish(
                VersionEditor.commit(snapshot.version(), schema, snapshot.pages(), batch, span -> {})
                        .finish(),
                batch);
    }

    private static Schema withNames(Schema start, IndexRequest request) {
        Schema schema = start;
        if (find(schema.labels(request.kind()), request.label()) == NameTable.UNKNOWN) {
            schema = schema.withLabels(request.kind(), List.of(request.label().text()));
        }
        for (IndexRequest.Name property : request.properties()) {
            if (find(schema.properties(), property) == NameTable.UNKNOWN) {
                schema = schema.withProperties(List.of(property.text()));
            }
        }
        return schema;
    }

    private static IndexDefinition define(Schema schema, IndexRequest request) {
        NameTable.checkName(request.name());
        if (schema.index(request.name()) != null) {
            throw new CodedException(
                    ErrorCode.ALREADY_EXISTS,
                    "There is already an index named " + request.name() + ". Choose another name.");
        }
        IntList properties = new IntArrayList();
        for (IndexRequest.Name name : request.properties()) {
            int property = find(schema.properties(), name);
            if (properties.contains(property)) {
                throw new CodedException(
                        ErrorCode.SEMANTIC_ERROR,
                        "The index " + request.name() + " lists " + name.text() + " twice. List it once.");
            }
            properties.add(property);
        }
        return new IndexDefinition(
                schema.nextIndexId(),
                request.name(),
                request.kind(),
                find(schema.labels(request.kind()), request.label()),
                IntList.of(properties.toIntArray()),
                request.unique(),
                State.FILLING,
                request.search());
    }

    private static int find(NameTable table, IndexRequest.Name name) {
        return table.find(name.text(), name.quoted());
    }
}
