package dev.pergola.query.load;

import dev.pergola.query.load.ImportSummary.FileSummary;
import dev.pergola.storage.bulk.ElementSink;
import dev.pergola.storage.bulk.Findings;
import dev.pergola.storage.bulk.Workers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The vertices and edges in a request's files, whatever their formats. The same files give the same elements in the same
 * order, vertices first. Faults go to the findings, and those after which nothing can be read are thrown from there.
 */
public final class ImportInput implements AutoCloseable {
    private final OpenRequest open;
    private @Nullable TableImport tables;

    private ImportInput(OpenRequest open) {
        this.open = open;
    }

    /** Lists folders and copies pipes into the scratch folder. */
    public static ImportInput open(ImportRequest request, Findings findings, Path scratch) {
        return new ImportInput(new OpenRequest(request, findings, scratch));
    }

    /** The files that an import of this folder reads, relative to it and in order. */
    public static List<Path> filesIn(Path folder) throws IOException {
        return Sources.filesIn(folder);
    }

    /** Stands for the files' names and bytes and for the options that give them a meaning, but not for their folders. */
    public String digest() {
        return open.sources.digest();
    }

    /** Comes once. The progress runs from 0 to 1. */
    public void readInto(ElementSink sink, Workers workers, ImportProgress progress) {
        tables = new TableImport(open);
        tables.readInto(sink, workers, progress);
    }

    /** Comes once the sink has checked every element, and before the graph changes. */
    public void writeRejects() {
        Objects.requireNonNull(tables, "nothing was read").writeRejects();
    }

    public List<FileSummary> summaries() {
        return Objects.requireNonNull(tables, "nothing was read").summaries();
    }

    @Override
    public void close() {
        open.close();
    }
}
