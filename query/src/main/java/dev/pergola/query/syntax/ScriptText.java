package dev.pergola.query.syntax;

import dev.pergola.storage.error.CodedException;
import java.util.List;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.ANTLRInputStream;
import org.antlr.v4.runtime.Token;

/** What an editor needs to know of a text that is still being written. */
public final class ScriptText {
    /** How a text stops. */
    public enum Ending {
        /** It has only space and comments. */
        EMPTY,
        /** Within a statement, a quote or a comment. */
        OPEN,
        /** After a semicolon, or with a mistake that no further line can mend. */
        COMPLETE
    }

    private ScriptText() {}

    public static List<String> keywords() {
        return IntStream.iterate(GrammarParser.ACYCLIC, Tokens::isKeyword, type -> type + 1)
                .mapToObj(Tokens::keyword)
                .toList();
    }

    /** Whether the text is one statement, of a sort that {@code EXPLAIN} takes. */
    public static boolean isOneQuery(String text) {
        List<ParsedStatement> statements = QueryParser.parse(text);
        return statements.size() == 1 && statements.get(0).statement() instanceof Statement.Run;
    }

    /** The number of its parameters that have a position: each {@code ?}, or up to the highest {@code $1}, {@code $2}. */
    public static int positionalParameters(String text) {
        Tokens tokens = new Tokens(text);
        StrictParser parser = new StrictParser(tokens);
        parser.script();
        return tokens.all().stream()
                .filter(token -> token.getType() == GrammarLexer.PARAMETER
                        && token.getText().matches("\\$\\d{1,6}"))
                .mapToInt(token -> Integer.parseInt(token.getText().substring(1)))
                .reduce(parser.positionalParameters(), Math::max);
    }

    @SuppressWarnings("deprecation") // The stream that Tokens uses.
    public static Ending ending(String text) {
        for (Token token : new GrammarLexer(new ANTLRInputStream(text)).getAllTokens()) {
            if (token.getType() == GrammarLexer.UNCLOSED) {
                return Ending.OPEN;
            }
        }
        try {
            Tokens tokens = new Tokens(text);
            int last = tokens.typeAt(tokens.all().size() - 2);
            return last == Token.INVALID_TYPE
                    ? Ending.EMPTY
                    : last == GrammarLexer.SEMICOLON ? Ending.COMPLETE : Ending.OPEN;
        } catch (CodedException e) {
            // A Cypher arrow hides the rest of its line as a comment would.
            return text.stripTrailing().endsWith(";") ? Ending.COMPLETE : Ending.OPEN;
        }
    }
}
