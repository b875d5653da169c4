package dev.pergola.query.load;

import java.nio.file.Path;
import java.util.List;

/** A file of vertices. Without labels here, they come from a label column or else from the file's name. */
public record VertexFile(Path path, List<String> labels) {
    public VertexFile {
        labels = List.copyOf(labels);
    }

    public static VertexFile of(Path path, String... labels) {
        return new VertexFile(path, List.of(labels));
    }

    /** Reads {@code FILE}, {@code Label=FILE} or {@code Post:Message=FILE}. */
    public static VertexFile parse(String argument) {
        LabelledPath parsed = LabelledPath.parse(argument);
        return new VertexFile(parsed.path(), parsed.labels());
    }
}
