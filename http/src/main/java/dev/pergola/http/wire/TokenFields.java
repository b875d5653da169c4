package dev.pergola.http.wire;

import dev.pergola.access.Role;
import dev.pergola.access.TokenRecord;
import java.time.Instant;

/** Tokens in JSON. */
public final class TokenFields {
    public static final Schema WANTED = Schema.object("WantedToken")
            .field("role", Schema.choice(Role.values()), "What the token may do.")
            .optional("name", Schema.TEXT, "A note on whom it is for.");

    public static final Schema TOKEN = WANTED.named("Token")
            .field("id", Schema.TEXT, "Names it in lists and logs. It is no secret.")
            .field("created", Schema.TIME, "When it was made.");

    public static final Schema NEW_TOKEN =
            TOKEN.named("NewToken").field("secret", Schema.TEXT, "The bearer token. It is not stored.");

    private TokenFields() {}

    public static Document write(TokenRecord token) {
        return new Document()
                .with("id", token.id())
                .with("role", token.role())
                .with("name", token.name())
                .with("created", token.created().toString());
    }

    public static TokenRecord read(JsonObject token) {
        return new TokenRecord(
                token.text("id"),
                token.choice("role", Role.values()),
                token.text("name"),
                Instant.parse(token.text("created")));
    }
}
