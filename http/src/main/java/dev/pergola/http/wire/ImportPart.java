package dev.pergola.http.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.query.load.EdgeFile;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.VertexFile;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The name of a file's part in an import's form: {@code file}, {@code nodes} or {@code edges}, and then the labels that
 * the command line would take, each percent-encoded and after a colon.
 */
public final class ImportPart {
    /** A part's header with the file's name, percent-encoded. It goes before the part's {@code filename}. */
    public static final String PATH_HEADER = "Pergola-Path";

    /** A part's header for a file in a folder: its path there, percent-encoded. The other header names the folder. */
    public static final String INNER_PATH_HEADER = "Pergola-Inner-Path";

    private ImportPart() {}

    /** Each of the request's paths, with the name of its part. */
    public static List<Map.Entry<String, Path>> of(ImportRequest request) {
        List<Map.Entry<String, Path>> parts = new ArrayList<>();
        request.vertexFiles().forEach(file -> parts.add(Map.entry(name("nodes", file.labels()), file.path())));
        for (EdgeFile file : request.edgeFiles()) {
            List<@Nullable String> labels = Arrays.asList(file.label(), file.sourceLabel(), file.targetLabel());
            parts.add(Map.entry(name("edges", labels), file.path()));
        }
        request.graphFiles().forEach(path -> parts.add(Map.entry("file", path)));
        return parts;
    }

    /** Adds the path to the request, in the role that the part's name gives it. */
    public static void add(String name, Path path, ImportRequest.Builder request) {
        List<String> words =
                Stream.of(name.split(":", -1)).map(ImportPart::decode).toList();
        List<String> labels = words.subList(1, words.size());
        if (name.equals("file")) {
            request.graph(path);
        } else if (words.get(0).equals("nodes") && !labels.contains("")) {
            request.vertices(new VertexFile(path, labels));
        } else if (words.get(0).equals("edges") && labels.size() <= 3 && labels.size() != 2) {
            request.edges(new EdgeFile(path, label(labels, 0), label(labels, 1), label(labels, 2)));
        } else {
            throw new CodedException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The form has a part named '" + name + "'. Name each file, nodes, nodes:Label, edges, edges:LABEL"
                            + " or edges:LABEL:Source:Target. Options go in the address.");
        }
    }

    public static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    public static String decode(String text) {
        try {
            return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw new CodedException(ErrorCode.INVALID_ARGUMENT, "'" + text + "' is not percent-encoded text.", e);
        }
    }

    private static String name(String role, List<? extends @Nullable String> labels) {
        return labels.stream()
                .map(label -> label == null ? ":" : ":" + encode(label))
                .collect(Collectors.joining("", role, ""));
    }

    private static @Nullable String label(List<String> labels, int position) {
        return position < labels.size() && !labels.get(position).isEmpty() ? labels.get(position) : null;
    }
}
