package dev.pergola.http.wire;

import dev.pergola.query.export.ExportFormat;

/** What the reply to an export has beside the export itself. */
public final class ExportReply {
    public static final String VERTICES_HEADER = "Pergola-Vertices";
    public static final String EDGES_HEADER = "Pergola-Edges";

    private ExportReply() {}

    public static String mediaType(ExportFormat format) {
        return switch (format) {
            case JSON -> "application/json";
            case GRAPHML -> "application/graphml+xml";
            case CSV, RAW_CSV -> "application/zip";
        };
    }
}
