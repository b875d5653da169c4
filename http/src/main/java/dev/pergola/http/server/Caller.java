package dev.pergola.http.server;

import dev.pergola.access.Role;
import dev.pergola.access.TokenRecord;
import dev.pergola.http.access.Token;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.Collection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Whom a request comes from.
 *
 * @param id the token's, which is no secret
 * @param home the only database that the token opens; null for the server's own token
 * @param token null unless the token is a stored one
 */
record Caller(
        String id,
        Role role,
        @Nullable Served home,
        @Nullable TokenRecord token) {
    private static final String BEARER = "Bearer ";
    private static final Caller SERVER_ADMIN = new Caller("admin", Role.ADMIN, null, null);

    /** For routes that need no token. */
    static final Caller NOBODY = new Caller("", Role.READ, null, null);

    /** Throws {@code unauthorized}, unless the token is the server's or one of these databases'. */
    static Caller identify(String authorization, Token admin, Collection<Served> databases) {
        if (authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            String offered = authorization.substring(BEARER.length()).strip();
            if (admin.matches(offered)) {
                return SERVER_ADMIN;
            }
            for (Served served : databases) {
                if (served.runToken().matches(offered)) {
                    return new Caller("local", Role.ADMIN, served, null);
                }
                TokenRecord stored = served.database().tokens().find(offered).orElse(null);
                if (stored != null) {
                    return new Caller(stored.id(), stored.role(), served, stored);
                }
            }
            throw new CodedException(
                    ErrorCode.UNAUTHORIZED,
                    "The token is wrong, or has been revoked. Use the server's admin token, or one from pergola token create.");
        }
        throw new CodedException(
                ErrorCode.UNAUTHORIZED, "The token is missing. Send the header Authorization: Bearer TOKEN.");
    }

    /** For the audit trail. The token comes first, so that what a caller says cannot pass for another token. */
    String actor(@Nullable String said) {
        return "token " + id + (said == null || said.isEmpty() ? "" : ": " + said);
    }

    Caller readOnly() {
        return new Caller(id, Role.READ, home, token);
    }

    /** Throws {@code forbidden} unless it may call the route. */
    void require(ApiRoute route) {
        Role needed = Objects.requireNonNull(route.role());
        if (!role.includes(needed)) {
            throw new CodedException(
                    ErrorCode.FORBIDDEN,
                    "This needs the " + needed.text() + " role, and the request has the " + role.text()
                            + " role. Use another token.");
        } else if (needed == Role.ADMIN && home != null && !route.path().startsWith(ApiRoute.DATABASE)) {
            throw new CodedException(
                    ErrorCode.FORBIDDEN, "This is about the whole server, and needs its own admin token.");
        }
    }
}
