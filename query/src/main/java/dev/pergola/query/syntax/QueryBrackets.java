package dev.pergola.query.syntax;

import static dev.pergola.query.syntax.GrammarParser.AS;
import static dev.pergola.query.syntax.GrammarParser.EXCEPT;
import static dev.pergola.query.syntax.GrammarParser.FETCH;
import static dev.pergola.query.syntax.GrammarParser.INTERSECT;
import static dev.pergola.query.syntax.GrammarParser.LIMIT;
import static dev.pergola.query.syntax.GrammarParser.LPAREN;
import static dev.pergola.query.syntax.GrammarParser.LQUERY;
import static dev.pergola.query.syntax.GrammarParser.OFFSET;
import static dev.pergola.query.syntax.GrammarParser.ORDER;
import static dev.pergola.query.syntax.GrammarParser.RECURSIVE;
import static dev.pergola.query.syntax.GrammarParser.RPAREN;
import static dev.pergola.query.syntax.GrammarParser.SELECT;
import static dev.pergola.query.syntax.GrammarParser.UNION;
import static dev.pergola.query.syntax.GrammarParser.VALUES;
import static dev.pergola.query.syntax.GrammarParser.WITH;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.antlr.v4.runtime.CommonToken;

/** Tells the brackets around a query in SQL from those around a value or a join, in one pass. */
final class QueryBrackets {
    private QueryBrackets() {}

    static void mark(Tokens tokens) {
        IntArrayList open = new IntArrayList();
        for (int i = 0; i < tokens.all().size(); i++) {
            if (tokens.typeAt(i) == LPAREN) {
                open.add(i);
                if (startsQuery(tokens, i + 1)) {
                    markAt(tokens, i);
                }
            } else if (tokens.typeAt(i) == RPAREN && !open.isEmpty()) {
                int inner = open.popInt();
                if (tokens.typeAt(inner) == LQUERY
                        && tokens.typeAt(inner - 1) == LPAREN
                        && continuesQuery(tokens.typeAt(i + 1))) {
                    markAt(tokens, inner - 1);
                }
            }
        }
    }

    private static boolean startsQuery(Tokens tokens, int first) {
        int third = tokens.typeAt(first + 2);
        return switch (tokens.typeAt(first)) {
            case SELECT -> tokens.typeAt(first + 1) != RPAREN;
            case VALUES -> tokens.typeAt(first + 1) == LPAREN;
            case WITH ->
                tokens.typeAt(first + 1) == RECURSIVE
                        || (Tokens.firstOf(GrammarParser.RULE_name).contains(tokens.typeAt(first + 1))
                                && (third == AS || third == LPAREN));
            default -> false;
        };
    }

    private static boolean continuesQuery(int type) {
        return switch (type) {
            case UNION, EXCEPT, INTERSECT, ORDER, LIMIT, OFFSET, FETCH -> true;
            default -> false;
        };
    }

    private static void markAt(Tokens tokens, int index) {
        ((CommonToken) tokens.all().get(index)).setType(LQUERY);
    }
}
