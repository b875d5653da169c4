package dev.pergola.query.load;

import dev.pergola.query.load.table.Table;
import dev.pergola.storage.bulk.Findings;
import java.nio.file.Path;

/** One of an import's files, and where its errors and warnings go. */
record InputFile(Path path, Table table, int number, Findings findings) {
    long place(long line) {
        return Findings.place(number, line);
    }

    void error(long line, String message) {
        findings.error(place(line), message);
    }

    void warn(long line, String message) {
        findings.warn(place(line), message);
    }

    /** The file's name without its extension. */
    String stem() {
        String name = String.valueOf(path.getFileName());
        int dot = name.lastIndexOf('.');
        return dot > 0 ? name.substring(0, dot) : name;
    }
}
