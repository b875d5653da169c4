package dev.pergola.http.access;

import dev.pergola.http.wire.JsonObject;
import dev.pergola.query.format.Json;
import dev.pergola.query.format.JsonValueReader;
import dev.pergola.storage.disk.DiskErrors;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Tells other processes of the folder's owner how to reach the server that holds it. The server keeps the file itself
 * locked, so one that a killed server left behind is never believed, whoever has the database now.
 */
public final class ServerFile implements AutoCloseable {
    private static final String NAME = "server.json";

    private final Path file;
    private final FileChannel lock;

    private ServerFile(Path file, FileChannel lock) {
        this.file = file;
        this.lock = lock;
    }

    /** The caller must hold the database's lock until it has closed this. */
    public static ServerFile publish(Path folder, Endpoint endpoint) {
        Path file = folder.resolve(NAME);
        byte[] content = Json.bytes(json -> {
            json.writeStartObject();
            json.writeStringField("url", endpoint.url().toASCIIString());
            json.writeStringField("token", endpoint.token().secret());
            json.writeEndObject();
        });
        try {
            return new ServerFile(file, PrivateFiles.writeLocked(file, content));
        } catch (IOException e) {
            throw DiskErrors.failed("write", file, e);
        }
    }

    /** The server that holds the folder. Not for the server's own process, whose lock closing the file would drop. */
    public static Optional<Endpoint> find(Path folder) {
        Path file = folder.resolve(NAME);
        if (!Files.isRegularFile(file)) {
            return Optional.empty();
        }
        try (FileChannel channel = FileChannel.open(file)) {
            if (channel.tryLock(0, Long.MAX_VALUE, true) != null) {
                return Optional.empty();
            }
            String what = file.toString();
            byte[] content = Channels.newInputStream(channel).readAllBytes();
            JsonObject server = JsonObject.of(JsonValueReader.PLAIN.read(content, what), what);
            return Optional.of(new Endpoint(URI.create(server.text("url")), Token.of(server.text("token"), what)));
        } catch (NoSuchFileException | AccessDeniedException e) {
            return Optional.empty(); // Just stopped, or another user's: opening the folder tells which.
        } catch (IOException e) {
            throw DiskErrors.failed("read", file, e);
        }
    }

    @Override
    public void close() {
        try (lock) {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw DiskErrors.failed("remove", file, e);
        }
    }
}
