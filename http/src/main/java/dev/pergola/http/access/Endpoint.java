package dev.pergola.http.access;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A database on a server, {@code http://host:port/v1/db/NAME}, and a token for it.
 *
 * @param certificate the only one to accept from an {@code https} server, whatever its host's name; null to trust what
 *     the JVM trusts
 */
public record Endpoint(URI url, Token token, @Nullable Certificate certificate) {
    public static final String TOKEN_VARIABLE = "PERGOLA_TOKEN";
    public static final String CERTIFICATE_VARIABLE = "PERGOLA_CERTIFICATE";

    public Endpoint(URI url, Token token) {
        this(url, token, null);
    }

    /** With the environment's token and the environment's certificate file, where none is given. */
    public static Endpoint of(URI url, @Nullable Token token, @Nullable String certificateFile) {
        Token chosen = Optional.ofNullable(token)
                .or(Endpoint::tokenFromEnvironment)
                .orElseThrow(() -> new CodedException(
                        ErrorCode.UNAUTHORIZED, "Set " + TOKEN_VARIABLE + " to a token for " + url + "."));
        String file = certificateFile != null ? certificateFile : System.getenv(CERTIFICATE_VARIABLE);
        try {
            return new Endpoint(
                    url, chosen, file == null ? null : parseCertificate(Files.readAllBytes(Path.of(file)), file));
        } catch (IOException | InvalidPathException e) {
            throw new CodedException(ErrorCode.INVALID_ARGUMENT, "Cannot read the certificate (" + e + ").", e);
        }
    }

    public static Optional<Token> tokenFromEnvironment() {
        return Optional.ofNullable(System.getenv(TOKEN_VARIABLE)).map(secret -> Token.of(secret, TOKEN_VARIABLE));
    }

    /** Whether a server is meant rather than a folder, even if the scheme has been forgotten. */
    public static boolean meansServer(String text) {
        return text.contains("://")
                || text.matches("(//[\\w.-]+|localhost|\\d+(\\.\\d+){3}):\\d+(/.*)?|[\\w.-]+:\\d+/v1/db/.*");
    }

    /** Throws {@code invalid_argument} unless the text has that form. */
    public static URI parseUrl(String text) {
        try {
            URI url = new URI(text.replaceFirst("/$", ""));
            if (url.getHost() != null
                    && url.getPort() <= Character.MAX_VALUE
                    && url.toString().matches("https?://[^?#@]+/v1/db/[^/?#]+")) {
                return url;
            }
        } catch (URISyntaxException expected) {
            // Its message would repeat the text, which may hold a token.
        }
        throw new CodedException(ErrorCode.INVALID_ARGUMENT, "A server's database is http://host:port/v1/db/NAME.");
    }

    /** Reads the first certificate in PEM or DER. Messages call the bytes {@code what}. */
    static Certificate parseCertificate(byte[] encoded, String what) {
        try {
            return CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(encoded));
        } catch (CertificateException e) {
            throw new CodedException(
                    ErrorCode.INVALID_ARGUMENT, what + " holds no certificate (" + e.getMessage() + ").", e);
        }
    }
}
