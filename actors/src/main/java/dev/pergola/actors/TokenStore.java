package dev.pergola.actors;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.access.NewToken;
import dev.pergola.access.Role;
import dev.pergola.access.TokenRecord;
import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.keyspace.Keyspace;
import dev.pergola.storage.value.StorableValues;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A database's tokens, in its system keyspace and in memory. The key is {@code T} and the SHA-256 of the secret, which
 * is random and too long to guess, so that it needs neither salt nor a slow hash. Thread-safe.
 */
public final class TokenStore {
    private static final byte FAMILY = 'T';
    private static final int LAYOUT = 1;
    private static final int MAX_NAME_LENGTH = 200;
    private static final int SECRET_BYTES = 32;
    private static final int ID_BYTES = 6;

    private final Keyspace system;

    /** By the key in hexadecimal. Null until it is first needed. */
    private volatile @Nullable Map<String, TokenRecord> known;

    TokenStore(Keyspace system) {
        this.system = system;
    }

    public synchronized NewToken create(Role role, String name) {
        if (name.length() > MAX_NAME_LENGTH) {
            throw new CodedException(
                    ErrorCode.LIMIT_EXCEEDED, "A token's name may have at most " + MAX_NAME_LENGTH + " characters.");
        }
        Map<String, TokenRecord> tokens = known();
        String secret = "pgl_" + random(SECRET_BYTES);
        TokenRecord token = new TokenRecord(random(ID_BYTES), role, StorableValues.wellFormed(name), Instant.now());
        String key = keyOf(secret);
        KeyBatch batch = new KeyBatch();
        batch.put(HexFormat.of().parseHex(key), encode(token));
        system.write(batch);
        tokens.put(key, token);
        return new NewToken(token, secret);
    }

    public List<TokenRecord> list() {
        return known().values().stream()
                .sorted(Comparator.comparing(TokenRecord::created).thenComparing(TokenRecord::id))
                .toList();
    }

    public Optional<TokenRecord> find(String secret) {
        return Optional.ofNullable(known().get(keyOf(secret)));
    }

    public synchronized void revoke(String id) {
        for (Map.Entry<String, TokenRecord> token : known().entrySet()) {
            if (token.getValue().id().equals(id)) {
                KeyBatch batch = new KeyBatch();
                batch.delete(HexFormat.of().parseHex(token.getKey()));
                system.write(batch);
                known().remove(token.getKey());
                return;
            }
        }
        // What was given may be a secret, so it is not repeated.
        throw new CodedException(ErrorCode.NOT_FOUND, "There is no token with that ID. List the tokens to see theirs.");
    }

    private Map<String, TokenRecord> known() {
        Map<String, TokenRecord> tokens = known;
        return tokens != null ? tokens : load();
    }

    private synchronized Map<String, TokenRecord> load() {
        Map<String, TokenRecord> tokens = known;
        if (tokens == null) {
            tokens = new ConcurrentHashMap<>();
            try (KeyView view = system.view()) {
                for (KeyValue stored : view.family(FAMILY)) {
                    tokens.put(HexFormat.of().formatHex(stored.key()), decode(stored.value()));
                }
            }
            known = tokens;
        }
        return tokens;
    }

    private static byte[] encode(TokenRecord token) {
        return new ByteWriter(64)
                .putByte(LAYOUT)
                .putText(token.id())
                .putText(token.role().name())
                .putText(token.name())
                .putText(token.created().toString())
                .toBytes();
    }

    private static TokenRecord decode(byte[] value) {
        ByteReader in = new ByteReader(value).expectVersion(LAYOUT, "token");
        return new TokenRecord(in.getText(), Role.valueOf(in.getText()), in.getText(), Instant.parse(in.getText()));
    }

    private static String keyOf(String secret) {
        HexFormat hex = HexFormat.of();
        return hex.toHexDigits(FAMILY) + hex.formatHex(RequestId.sha256().digest(secret.getBytes(UTF_8)));
    }

    private static String random(int length) {
        byte[] bytes = new byte[length];
        new SecureRandom().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
