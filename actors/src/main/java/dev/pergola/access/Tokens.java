package dev.pergola.access;

import java.util.List;
import java.util.Optional;

/** The tokens with which a server lets callers use one database. Thread-safe. A change is durable when it returns. */
public interface Tokens {
    /** The name is a note of at most 200 characters on whom the token is for. */
    NewToken create(Role role, String name);

    /** Oldest first. */
    List<TokenRecord> list();

    /** The token with this secret, unless it was revoked. */
    Optional<TokenRecord> find(String secret);

    /** An unknown ID is {@code not_found}. */
    void revoke(String id);
}
