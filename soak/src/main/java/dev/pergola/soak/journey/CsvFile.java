package dev.pergola.soak.journey;

import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A generated file. No cell may need quotes. */
public final class CsvFile implements Closeable {
    private final Writer out;

    public CsvFile(Path file, String header) throws IOException {
        out = Files.newBufferedWriter(file);
        out.write(header + "\n");
    }

    /** Null is an empty cell. */
    public void row(@Nullable Object... cells) throws IOException {
        StringBuilder line = new StringBuilder();
        for (Object cell : cells) {
            line.append(cell == null ? "" : cell).append(',');
        }
        line.setCharAt(line.length() - 1, '\n');
        out.append(line);
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
