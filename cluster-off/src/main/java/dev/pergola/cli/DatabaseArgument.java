package dev.pergola.cli;

import dev.pergola.Pergola;
import dev.pergola.Settings;
import dev.pergola.http.access.Endpoint;
import dev.pergola.http.access.ServerFile;
import dev.pergola.http.client.PergolaClient;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.net.URI;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** What {@code DB} names: a folder, or a database on a server. */
sealed interface DatabaseArgument {

    /** The server to go through, if there is one. */
    Optional<Endpoint> server();

    /** The folder, for a command that works only there. */
    Path folder();

    /** Through the server if there is one. */
    default Pergola open(Settings settings) {
        return server().map(server -> PergolaClient.connect(server, settings))
                .orElseGet(() -> Pergola.open(folder(), settings));
    }

    /** Does the work through the server, or else as {@link LocalDatabase#use} does. */
    default <T> T use(BooleanSupplier writes, Function<Pergola, T> work) {
        return use(writes, true, work);
    }

    default <T> T use(BooleanSupplier writes, boolean keepsNew, Function<Pergola, T> work) {
        Optional<Endpoint> server = server();
        if (server.isEmpty()) {
            return LocalDatabase.use(folder(), writes, keepsNew, work);
        }
        try (Pergola remote = PergolaClient.connect(server.get(), Settings.DEFAULT)) {
            return work.apply(remote);
        }
    }

    record Folder(@Override Path folder) implements DatabaseArgument {
        @Override
        public Optional<Endpoint> server() {
            return ServerFile.find(folder);
        }
    }

    record Url(URI url) implements DatabaseArgument {
        @Override
        public Optional<Endpoint> server() {
            return Optional.of(Endpoint.of(url, null, null));
        }

        @Override
        public Path folder() {
            throw new CodedException(
                    ErrorCode.INVALID_ARGUMENT, "This command needs a folder on this machine, not " + url + ".");
        }
    }

    final class Converter implements ITypeConverter<DatabaseArgument> {
        @Override
        public DatabaseArgument convert(String text) {
            try {
                if (text.isEmpty()) {
                    throw new TypeConversionException("it is empty. Name a folder.");
                } else if (!Endpoint.meansServer(text)) {
                    return new Folder(Path.of(text));
                }
                return new Url(Endpoint.parseUrl(text));
            } catch (InvalidPathException | CodedException e) {
                throw new TypeConversionException(e.getMessage());
            }
        }
    }
}
