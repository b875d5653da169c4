package dev.pergola.http.server;

import dev.pergola.access.NewToken;
import dev.pergola.access.Role;
import dev.pergola.http.wire.Document;
import dev.pergola.http.wire.JsonObject;
import dev.pergola.http.wire.Schema;
import dev.pergola.http.wire.TokenFields;
import java.util.List;
import java.util.Map;

/** The routes that make, list and revoke a database's tokens. */
final class TokenRoutes {
    private TokenRoutes() {}

    static List<ApiRoute> all() {
        return List.of(
                ApiRoute.post("/tokens", Role.ADMIN, "Makes a token. Only this reply has its secret.")
                        .unqueued()
                        .takes(TokenFields.WANTED)
                        .gives(TokenFields.NEW_TOKEN)
                        .to(exchange -> Replies.blocking(exchange, () -> create(exchange))),
                ApiRoute.get("/tokens", Role.ADMIN, "Lists the tokens.")
                        .unqueued()
                        .gives(Schema.object("Tokens").field("tokens", TokenFields.TOKEN.list(), "Oldest first."))
                        .to(exchange -> Replies.json(
                                exchange,
                                Map.of(
                                        "tokens",
                                        exchange.database().tokens().list().stream()
                                                .map(TokenFields::write)
                                                .toList()))),
                ApiRoute.delete(
                                "/tokens/{id}",
                                Role.ADMIN,
                                "Revokes a token, cancels its queries and ends its sessions.")
                        .unqueued()
                        .gives(Schema.object())
                        .to(exchange -> Replies.blocking(exchange, () -> revoke(exchange))));
    }

    private static Document create(Exchange exchange) {
        JsonObject wanted = exchange.body();
        NewToken made = exchange.database()
                .tokens()
                .create(wanted.choice("role", Role.values()), wanted.has("name") ? wanted.text("name") : "");
        return TokenFields.write(made.token()).with("secret", made.secret());
    }

    private static Document revoke(Exchange exchange) {
        String id = exchange.path("id");
        exchange.database().tokens().revoke(id);
        exchange.services().traffic().endThoseOf(id, exchange);
        exchange.served().sessions().closeThoseOf(id);
        return new Document();
    }
}
