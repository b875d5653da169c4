package dev.pergola.query.load;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to import, and how to read it. A choice left null is taken from the files, and is asked for if they leave it open.
 *
 * @param encoding of files that have no byte-order mark
 * @param nodeLabel the label of vertices that only an edge file names
 * @param createVertices whether an end point that is in no vertex file becomes a vertex; it always does if there are no
 *     vertex files
 * @param memoryBytes roughly the heap that the import may fill before it sorts on disk
 */
public record ImportRequest(
        List<VertexFile> vertexFiles,
        List<EdgeFile> edgeFiles,
        Charset encoding,
        @Nullable Character delimiter,
        @Nullable DecimalMark decimalMark,
        @Nullable DateOrder dateOrder,
        String nodeLabel,
        boolean createVertices,
        long memoryBytes) {

    public ImportRequest {
        vertexFiles = List.copyOf(vertexFiles);
        edgeFiles = List.copyOf(edgeFiles);
        if (vertexFiles.isEmpty() && edgeFiles.isEmpty()) {
            throw invalid("There is nothing to import. Name a file with --nodes or --edges.");
        } else if (delimiter != null && "\"\r\n".indexOf(delimiter) >= 0) {
            throw invalid("The delimiter cannot be a quote or a line break.");
        } else if (nodeLabel.isBlank()) {
            throw invalid("The label for vertices cannot be empty.");
        } else if (memoryBytes <= 0) {
            throw invalid("The memory for an import must be more than 0 bytes.");
        }
    }

    public static Builder builder() {
        return new Builder();
    }

    private static CodedException invalid(String message) {
        return new CodedException(ErrorCode.INVALID_ARGUMENT, message);
    }

    /** Starts from UTF-8, the label {@code Node}, and two fifths of the heap up to 1 GiB. */
    public static final class Builder {
        private final List<VertexFile> vertexFiles = new ArrayList<>();
        private final List<EdgeFile> edgeFiles = new ArrayList<>();
        private Charset encoding = StandardCharsets.UTF_8;
        private @Nullable Character delimiter;
        private @Nullable DecimalMark decimalMark;
        private @Nullable DateOrder dateOrder;
        private String nodeLabel = "Node";
        private boolean createVertices;
        private long memoryBytes = Math.min(1L << 30, Runtime.getRuntime().maxMemory() / 5 * 2);

        private Builder() {}

        public Builder vertices(VertexFile file) {
            vertexFiles.add(file);
            return this;
        }

        public Builder edges(EdgeFile file) {
            edgeFiles.add(file);
            return this;
        }

        public Builder encoding(Charset charset) {
            encoding = charset;
            return this;
        }

        public Builder delimiter(@Nullable Character character) {
            delimiter = character;
            return this;
        }

        public Builder decimalMark(@Nullable DecimalMark mark) {
            decimalMark = mark;
            return this;
        }

        public Builder dateOrder(@Nullable DateOrder order) {
            dateOrder = order;
            return this;
        }

        public Builder nodeLabel(String label) {
            nodeLabel = label;
            return this;
        }

        public Builder createVertices(boolean create) {
            createVertices = create;
            return this;
        }

        public Builder memoryBytes(long bytes) {
            memoryBytes = bytes;
            return this;
        }

        public ImportRequest build() {
            return new ImportRequest(
                    vertexFiles,
                    edgeFiles,
                    encoding,
                    delimiter,
                    decimalMark,
                    dateOrder,
                    nodeLabel,
                    createVertices,
                    memoryBytes);
        }
    }
}
