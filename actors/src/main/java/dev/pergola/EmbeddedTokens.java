package dev.pergola;

import dev.pergola.access.NewToken;
import dev.pergola.access.Role;
import dev.pergola.access.TokenRecord;
import dev.pergola.access.Tokens;
import dev.pergola.actors.Database;
import dev.pergola.actors.TokenStore;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** The tokens of a database in this process. The supplier throws if this open of it may not be used for them. */
record EmbeddedTokens(Supplier<Database> database) implements Tokens {
    @Override
    public NewToken create(Role role, String name) {
        return run(tokens -> tokens.create(role, name));
    }

    @Override
    public List<TokenRecord> list() {
        return run(TokenStore::list);
    }

    @Override
    public Optional<TokenRecord> find(String secret) {
        return run(tokens -> tokens.find(secret));
    }

    @Override
    public void revoke(String id) {
        run(tokens -> {
            tokens.revoke(id);
            return id;
        });
    }

    private <T> T run(Function<TokenStore, T> call) {
        TokenStore tokens = database.get().tokens();
        return EmbeddedPergola.coded(() -> call.apply(tokens));
    }
}
