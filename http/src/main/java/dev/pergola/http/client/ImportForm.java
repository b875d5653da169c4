package dev.pergola.http.client;

import dev.pergola.PergolaException;
import dev.pergola.http.wire.ImportPart;
import dev.pergola.query.load.GraphImport;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/** An import's files as {@code multipart/form-data}, read while they are sent. */
final class ImportForm {
    private record Part(String head, @Nullable Path file) {}

    private final String boundary = "pergola-" + UUID.randomUUID();
    private final ImportRequest request;
    private final @Nullable Path rejects;
    private final List<Part> parts = new ArrayList<>();

    /** Lists the folders, and throws an {@code import_error} for a path that cannot be read. */
    ImportForm(ImportRequest request) {
        this.request = request;
        rejects = request.rejects() == null ? null : request.baseFolder().resolve(request.rejects());
        if (rejects != null
                && !Files.isWritable(
                        Files.exists(rejects)
                                ? rejects
                                : rejects.toAbsolutePath().resolveSibling("."))) {
            throw refusal(rejects, "the rejected rows cannot be written there");
        }
        for (Map.Entry<String, Path> named : ImportPart.of(request)) {
            try {
                add(named.getKey(), named.getValue());
            } catch (IOException | UncheckedIOException e) {
                throw refusal(named.getValue(), "cannot be read (" + e + ")");
            }
        }
    }

    String contentType() {
        return "multipart/form-data; boundary=" + boundary;
    }

    BodyPublisher content() {
        List<BodyPublisher> pieces = new ArrayList<>();
        for (Part part : parts) {
            pieces.add(BodyPublishers.ofString(part.head()));
            pieces.add(BodyPublishers.ofInputStream(() -> open(part)));
            pieces.add(BodyPublishers.ofString("\r\n"));
        }
        pieces.add(BodyPublishers.ofString("--" + boundary + "--\r\n"));
        return BodyPublishers.concat(pieces.toArray(BodyPublisher[]::new));
    }

    private void add(String name, Path given) throws IOException {
        Path path = request.baseFolder().resolve(given);
        String head = "--" + boundary + "\r\nContent-Disposition: form-data; name=\"" + name + "\"\r\n"
                + header(ImportPart.PATH_HEADER, given);
        if (given.equals(ImportRequest.STANDARD_INPUT)) {
            parts.add(new Part(head + "\r\n", null));
        } else if (!Files.isDirectory(path)) {
            addFile(head, given, path);
        } else {
            List<Path> files = GraphImport.filesIn(path);
            if (files.isEmpty()) {
                throw refusal(given, "the folder holds no files");
            }
            for (Path inner : files) {
                addFile(head + header(ImportPart.INNER_PATH_HEADER, inner), given.resolve(inner), path.resolve(inner));
            }
        }
    }

    private void addFile(String head, Path given, Path file) throws IOException {
        if (!Files.isReadable(file)) {
            throw refusal(given, Files.exists(file) ? "there is no permission to read it" : "there is no such file");
        } else if (rejects != null && Files.exists(rejects) && Files.isSameFile(rejects, file)) {
            throw refusal(given, "--rejects would overwrite this file");
        }
        parts.add(new Part(head + "\r\n", file));
    }

    private InputStream open(Part part) {
        try {
            return part.file() == null
                    ? CloseShieldInputStream.wrap(request.standardInput())
                    : Files.newInputStream(part.file());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String header(String name, Path path) {
        return name + ": " + ImportPart.encode(path.toString()) + "\r\n";
    }

    private static PergolaException refusal(Path given, String problem) {
        return new PergolaException(ErrorCode.IMPORT_ERROR, given + ": " + problem + ". Nothing was imported.");
    }
}
