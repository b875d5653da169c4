package dev.pergola.http.server;

import dev.pergola.actors.Failures;
import dev.pergola.http.wire.ImportPart;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.http.javadsl.model.HttpEntity;
import org.apache.pekko.http.javadsl.model.HttpHeader;
import org.apache.pekko.http.javadsl.model.Multipart;
import org.apache.pekko.http.javadsl.unmarshalling.Unmarshaller;
import org.apache.pekko.stream.IOResult;
import org.apache.pekko.stream.KillSwitches;
import org.apache.pekko.stream.SharedKillSwitch;
import org.apache.pekko.stream.javadsl.FileIO;
import org.apache.pekko.stream.javadsl.Sink;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The files of one import, kept in a fresh folder until it ends. The client's names for them only show in messages and
 * give labels: whatever they are, each leads to a new file below that folder.
 */
final class Upload implements AutoCloseable {
    private static final int MAX_FILES = 100_000;
    private static final int MAX_NAME_LENGTH = 1024;
    private static final String STANDARD_INPUT = ImportRequest.STANDARD_INPUT.toString();

    private final Path root;
    private final Path files;
    private final ImportRequest.Builder request;

    /** By a part's name and the client's name for a folder, where that folder is. */
    private final Map<List<String>, Path> folders = new HashMap<>();

    private final SharedKillSwitch arrival = KillSwitches.shared("upload");
    private int count;

    Upload(Path scratch, ImportRequest.Builder request) {
        try {
            this.root = Files.createTempDirectory(Files.createDirectories(scratch.toAbsolutePath()), "upload-");
            this.files = Files.createDirectory(root.resolve("files"));
        } catch (IOException e) {
            throw DiskErrors.failed("keep the upload in", scratch, e);
        }
        this.request = request.baseFolder(files);
    }

    /** Stores a form's parts, or else the whole body as standard input. */
    CompletionStage<?> receive(HttpEntity body, ActorSystem system) {
        if (!body.getContentType().mediaType().isMultipart()) {
            return store(body, place("file", STANDARD_INPUT, null), system);
        }
        return Unmarshaller.entityToMultipartFormData()
                .unmarshal(body, system)
                .thenCompose(form -> form.getParts()
                        .via(arrival.flow())
                        .mapAsync(1, part -> store(part.getEntity(), place(part), system))
                        .runWith(Sink.ignore(), system));
    }

    /** Holds what a request names as its standard input, which is empty if nothing was sent as that. */
    InputStream standardInput() throws IOException {
        Path file = root.resolve(STANDARD_INPUT);
        return Files.exists(file) ? Files.newInputStream(file) : InputStream.nullInputStream();
    }

    /** Takes no more of the body, and fails {@link #receive} unless that is done. */
    void cancel() {
        arrival.abort(Failures.cancelled());
    }

    Path rejects() {
        return root.resolve("rejects");
    }

    /** The text with the rejects file as the client knows it. */
    String withoutPaths(String text) {
        return text.replace(rejects().toString(), "the rejects file").replace(files + File.separator, "");
    }

    @Override
    public void close() {
        try {
            DurableFiles.deleteTree(root);
        } catch (IOException e) {
            LoggerFactory.getLogger(Upload.class).warn("Could not delete {}. The next open will.", root, e);
        }
    }

    private CompletionStage<IOResult> store(HttpEntity entity, Path file, ActorSystem system) {
        return entity.getDataBytes().via(arrival.flow()).runWith(FileIO.toPath(file), system);
    }

    private Path place(Multipart.FormData.BodyPart part) {
        String name = header(part, ImportPart.PATH_HEADER);
        return place(
                part.getName(),
                name != null ? name : part.getFilename().orElse(STANDARD_INPUT),
                header(part, ImportPart.INNER_PATH_HEADER));
    }

    private Path place(String part, String name, @Nullable String inner) {
        if (++count > MAX_FILES) {
            throw new CodedException(ErrorCode.LIMIT_EXCEEDED, "An import may have at most " + MAX_FILES + " files.");
        }
        Path file;
        if (inner != null) {
            Path folder = folders.computeIfAbsent(List.of(part, name), key -> add(part, unused(name)));
            file = files.resolve(folder).resolve(below(inner));
        } else if (name.equals(STANDARD_INPUT)) {
            file = root.resolve(add(part, ImportRequest.STANDARD_INPUT));
        } else {
            file = files.resolve(add(part, unused(name)));
        }
        try {
            Files.createDirectories(file.getParent());
            return Files.createFile(file);
        } catch (FileAlreadyExistsException e) {
            throw new CodedException(ErrorCode.INVALID_ARGUMENT, "The form has two files named " + name + ".", e);
        } catch (IOException e) {
            throw DiskErrors.failed("keep the uploaded file", Path.of(name), e);
        }
    }

    private Path add(String part, Path path) {
        ImportPart.add(part, path, request);
        return path;
    }

    /** A name that is taken, or lies in a folder that is imported whole, moves into a numbered folder. */
    private Path unused(String name) {
        Path path = below(name);
        Path free = path;
        for (int number = count; isTaken(free); number++) {
            free = Path.of(String.valueOf(number)).resolve(path);
        }
        return free;
    }

    private boolean isTaken(Path path) {
        return path.equals(ImportRequest.STANDARD_INPUT)
                || Files.exists(files.resolve(path))
                || folders.values().stream().anyMatch(path::startsWith);
    }

    /** The name without any root, drive or step upwards. */
    private static Path below(String name) {
        String[] steps = Stream.of(name.split("[/\\\\]", -1))
                .filter(step -> !step.matches("[. ]*"))
                .map(step -> File.separatorChar == '/' ? step : step.replace(':', '_'))
                .toArray(String[]::new);
        try {
            if (name.length() > MAX_NAME_LENGTH) {
                throw new InvalidPathException(name.substring(0, MAX_NAME_LENGTH), "too long");
            }
            return steps.length == 0 ? Path.of("upload") : Path.of("", steps);
        } catch (InvalidPathException e) {
            throw new CodedException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The server cannot use a file's name (" + e.getReason() + "). Rename it.",
                    e);
        }
    }

    private static @Nullable String header(Multipart.FormData.BodyPart part, String name) {
        for (HttpHeader header : part.getHeaders()) {
            if (header.name().equalsIgnoreCase(name)) {
                return ImportPart.decode(header.value());
            }
        }
        return null;
    }
}
