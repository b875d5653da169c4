package dev.pergola.cli;

import dev.pergola.Pergola;
import dev.pergola.Rows;
import dev.pergola.access.NewToken;
import dev.pergola.access.Role;
import dev.pergola.access.TokenRecord;
import dev.pergola.access.Tokens;
import dev.pergola.cli.terminal.Console;
import dev.pergola.cli.terminal.ResultFormat;
import dev.pergola.http.wire.TokenFields;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "token",
        description = "Make, list or revoke the tokens with which a server lets callers use a database.",
        customSynopsis = {
            "pergola token create DB --role read|write|admin [--name NAME]",
            "   or: pergola token list DB [--format FORMAT]",
            "   or: pergola token revoke DB ID"
        },
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class TokenCommand implements Runnable {
    enum Action {
        CREATE,
        LIST,
        REVOKE
    }

    private final Console console;

    @Spec
    CommandSpec spec;

    @Parameters(index = "0", paramLabel = "ACTION", description = "create, list or revoke.")
    Action action;

    @Parameters(
            index = "1",
            paramLabel = "DB",
            converter = DatabaseArgument.Converter.class,
            description = "A folder, or a server's http://host:port/v1/db/NAME.")
    DatabaseArgument database;

    @Parameters(
            index = "2",
            arity = "0..1",
            paramLabel = "ID",
            description = "The token to revoke: its ID, or the token itself.")
    @Nullable
    String id;

    @Option(names = "--role", paramLabel = "ROLE", description = "What a new token may do: read, write or admin.")
    @Nullable
    Role role;

    @Option(names = "--name", paramLabel = "NAME", description = "A note on whom a new token is for.")
    String name = "";

    @Option(names = "--format", paramLabel = "FORMAT", description = "Of the list: table (the default), csv or json.")
    ResultFormat format = ResultFormat.TABLE;

    TokenCommand(Console console) {
        this.console = console;
    }

    @Override
    public void run() {
        if ((action == Action.CREATE) != (role != null) || (action != Action.CREATE && !name.isEmpty())) {
            throw new ParameterException(
                    spec.commandLine(), "create needs --role, and only create takes --role and --name.");
        } else if ((action == Action.REVOKE) != (id != null)) {
            throw new ParameterException(spec.commandLine(), "revoke needs the token's ID, and only revoke takes one.");
        }
        database.use(() -> action == Action.CREATE, open -> {
            switch (action) {
                case CREATE -> create(open.tokens(), Objects.requireNonNull(role));
                case LIST -> list(open);
                case REVOKE -> revoke(open.tokens(), Objects.requireNonNull(id));
            }
            return open;
        });
    }

    private void create(Tokens tokens, Role wanted) {
        NewToken made = tokens.create(wanted, name);
        console.print(made.secret() + "\n");
        console.note("Its ID is " + made.token().id() + ". Keep the token now: only its hash is stored.");
    }

    /** A query turns the list into the rows that a format prints. */
    private void list(Pergola open) {
        Map<String, ?> tokens = Map.of(
                "tokens", open.tokens().list().stream().map(TokenFields::write).toList());
        try (Rows rows = open.query(
                "FOR t IN $tokens RETURN t.id AS id, t.role AS role, t.name AS name, t.created AS created", tokens)) {
            format.print(rows, console, false);
        }
    }

    private void revoke(Tokens tokens, String given) {
        String known = tokens.find(given).map(TokenRecord::id).orElse(given);
        tokens.revoke(known);
        console.note("Revoked " + known + ".");
    }
}
