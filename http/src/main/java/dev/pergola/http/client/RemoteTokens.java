package dev.pergola.http.client;

import dev.pergola.PergolaException;
import dev.pergola.access.NewToken;
import dev.pergola.access.Role;
import dev.pergola.access.TokenRecord;
import dev.pergola.access.Tokens;
import dev.pergola.http.access.Token;
import dev.pergola.http.wire.Document;
import dev.pergola.http.wire.TokenFields;
import dev.pergola.storage.error.ErrorCode;
import java.util.List;
import java.util.Optional;

/** The tokens of a database on a server. */
record RemoteTokens(Transport transport) implements Tokens {
    @Override
    public NewToken create(Role role, String name) {
        return transport.json(
                Request.post("/tokens", Request.Effect.COMMIT)
                        .body(new Document().with("role", role).with("name", name)),
                made -> new NewToken(TokenFields.read(made), made.text("secret")));
    }

    @Override
    public List<TokenRecord> list() {
        return transport.json(
                Request.get("/tokens"),
                reply -> reply.objects("tokens").stream().map(TokenFields::read).toList());
    }

    /** Asks the server with that secret. */
    @Override
    public Optional<TokenRecord> find(String secret) {
        transport.checkOpen();
        try {
            return Call.coded(() -> transport.as(Token.of(secret, "the call")))
                    .json(
                            Request.get(""),
                            database -> database.has("token")
                                    ? Optional.of(TokenFields.read(database.object("token")))
                                    : Optional.empty());
        } catch (PergolaException e) {
            if (e.errorCode() != ErrorCode.UNAUTHORIZED && e.errorCode() != ErrorCode.INVALID_ARGUMENT) {
                throw e;
            }
            return Optional.empty();
        }
    }

    @Override
    public void revoke(String id) {
        transport.json(Request.delete("/tokens" + Request.segment(id), Request.Effect.COMMIT), revoked -> revoked);
    }
}
