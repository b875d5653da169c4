package dev.pergola.http.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;

/** A bearer token. Its {@code toString} does not show it. */
public final class Token {
    private static final int GENERATED_BYTES = 32;
    private static final int MAX_LENGTH = 4096;

    private final String secret;

    private Token(String secret) {
        this.secret = secret;
    }

    /** Refuses what could not travel in a header. The message names the {@code source}, and never the token. */
    public static Token of(String secret, String source) {
        if (secret.isEmpty() || secret.length() > MAX_LENGTH || secret.chars().anyMatch(c -> c <= ' ' || c > '~')) {
            throw new CodedException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The token in " + source + " must be 1 to " + MAX_LENGTH
                            + " printable ASCII characters, without spaces.");
        }
        return new Token(secret);
    }

    public static Token generate() {
        byte[] random = new byte[GENERATED_BYTES];
        new SecureRandom().nextBytes(random);
        return new Token(HexFormat.of().formatHex(random));
    }

    /** Takes a time that depends only on the length of what is offered. */
    public boolean matches(String offered) {
        return MessageDigest.isEqual(offered.getBytes(UTF_8), secret.getBytes(UTF_8));
    }

    public String secret() {
        return secret;
    }

    @Override
    public String toString() {
        return "Token[hidden]";
    }
}
