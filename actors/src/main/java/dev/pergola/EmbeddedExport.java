package dev.pergola;

import dev.pergola.actors.SnapshotExport;
import dev.pergola.operations.Progress;
import dev.pergola.query.export.ExportFiles;
import dev.pergola.query.export.ExportFormat;
import dev.pergola.storage.model.ElementKind;
import java.io.IOException;

/** An export of a database in this process. */
final class EmbeddedExport extends ExportWriting {
    private final SnapshotExport snapshot;

    EmbeddedExport(SnapshotExport snapshot, ExportFormat format) {
        super(format, snapshot.count(ElementKind.VERTEX), snapshot.count(ElementKind.EDGE));
        this.snapshot = snapshot;
    }

    @Override
    protected void produce(ExportFormat format, ExportFiles files, Progress progress) throws IOException {
        snapshot.write(format, files, progress);
    }

    @Override
    protected void release() {
        snapshot.release();
    }
}
