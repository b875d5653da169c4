package dev.pergola.cli;

import dev.pergola.http.access.Endpoint;
import dev.pergola.http.access.ServerFile;
import dev.pergola.http.access.Token;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** What {@code DB} names: a folder, or a database on a server. */
sealed interface DatabaseArgument {
    String TOKEN_VARIABLE = "PERGOLA_TOKEN";

    /** The server to go through, if there is one. */
    Optional<Endpoint> server();

    /** The folder, for a command that works only there. */
    Path folder();

    static Optional<Token> tokenFromEnvironment() {
        return Optional.ofNullable(System.getenv(TOKEN_VARIABLE)).map(secret -> Token.of(secret, TOKEN_VARIABLE));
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
            Token token = tokenFromEnvironment()
                    .orElseThrow(() -> new CodedException(
                            ErrorCode.UNAUTHORIZED, "Set " + TOKEN_VARIABLE + " to a token for " + url + "."));
            return Optional.of(new Endpoint(url, token));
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
                } else if (!text.contains("://")) {
                    return new Folder(Path.of(text));
                }
                URI url = new URI(text.replaceFirst("/$", ""));
                if (url.getHost() == null
                        || url.getPort() > Character.MAX_VALUE
                        || !url.toString().matches("https?://[^?#@]+/v1/db/[^/?#]+")) {
                    throw new TypeConversionException("a server's database is http://host:port/v1/db/NAME.");
                }
                return new Url(url);
            } catch (InvalidPathException | URISyntaxException e) {
                throw new TypeConversionException(e.getMessage());
            }
        }
    }
}
