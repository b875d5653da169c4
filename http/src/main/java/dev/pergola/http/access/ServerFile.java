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
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.util.Base64;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Tells other processes of the folder's owner how to reach the server that holds it. The server keeps the file itself
 * locked, so one that a killed server left behind is never believed, whoever has the database now.
 */
public final class ServerFile implements AutoCloseable {
    private static final String NAME = "server.json";

    /** The files of this process. Opening and closing one of them here would drop its lock. */
    private static final Set<Path> OWN = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final FileChannel lock;

    private ServerFile(Path file, FileChannel lock) {
        this.file = file;
        this.lock = lock;
    }

    /** The caller must hold the database's lock until it has closed this. */
    public static ServerFile publish(Path folder, Endpoint endpoint) {
        Path file = fileIn(folder);
        OWN.add(file);
        byte[] content = Json.bytes(json -> {
            json.writeStartObject();
            json.writeStringField("url", endpoint.url().toASCIIString());
            json.writeStringField("token", endpoint.token().secret());
            if (endpoint.certificate() != null) {
                json.writeBinaryField("certificate", encoded(endpoint.certificate()));
            }
            json.writeEndObject();
        });
        try {
            return new ServerFile(file, PrivateFiles.writeLocked(file, content));
        } catch (IOException e) {
            throw DiskErrors.failed("write", file, e);
        }
    }

    /** The server in another process that holds the folder. */
    public static Optional<Endpoint> find(Path folder) {
        Path file = folder.resolve(NAME);
        if (!Files.isRegularFile(file) || OWN.contains(fileIn(folder))) {
            return Optional.empty();
        }
        try (FileChannel channel = FileChannel.open(file)) {
            if (channel.tryLock(0, Long.MAX_VALUE, true) != null) {
                return Optional.empty();
            }
            String what = file.toString();
            byte[] content = Channels.newInputStream(channel).readAllBytes();
            JsonObject server = JsonObject.of(JsonValueReader.PLAIN.read(content, what), what);
            return Optional.of(new Endpoint(
                    URI.create(server.text("url")),
                    Token.of(server.text("token"), what),
                    server.has("certificate")
                            ? Endpoint.parseCertificate(Base64.getDecoder().decode(server.text("certificate")), what)
                            : null));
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
        } finally {
            OWN.remove(file);
        }
    }

    private static Path fileIn(Path folder) {
        try {
            return folder.toRealPath().resolve(NAME);
        } catch (IOException e) {
            throw DiskErrors.failed("read", folder, e);
        }
    }

    private static byte[] encoded(Certificate certificate) throws IOException {
        try {
            return certificate.getEncoded();
        } catch (CertificateException e) {
            throw new IOException(e);
        }
    }
}
