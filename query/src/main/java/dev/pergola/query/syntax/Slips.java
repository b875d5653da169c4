package dev.pergola.query.syntax;

import static dev.pergola.query.syntax.GrammarParser.AMPERSAND;
import static dev.pergola.query.syntax.GrammarParser.COLON;
import static dev.pergola.query.syntax.GrammarParser.DOT;
import static dev.pergola.query.syntax.GrammarParser.EQ;
import static dev.pergola.query.syntax.GrammarParser.GE;
import static dev.pergola.query.syntax.GrammarParser.GT;
import static dev.pergola.query.syntax.GrammarParser.HAVING;
import static dev.pergola.query.syntax.GrammarParser.INDEX;
import static dev.pergola.query.syntax.GrammarParser.INTEGER;
import static dev.pergola.query.syntax.GrammarParser.LBRACE;
import static dev.pergola.query.syntax.GrammarParser.LE;
import static dev.pergola.query.syntax.GrammarParser.LT;
import static dev.pergola.query.syntax.GrammarParser.MATCH;
import static dev.pergola.query.syntax.GrammarParser.ON;
import static dev.pergola.query.syntax.GrammarParser.RBRACKET;
import static dev.pergola.query.syntax.GrammarParser.RETURN;
import static dev.pergola.query.syntax.GrammarParser.SEMICOLON;
import static dev.pergola.query.syntax.GrammarParser.STAR;
import static dev.pergola.query.syntax.GrammarParser.TEXT;
import static dev.pergola.query.syntax.GrammarParser.WHERE;
import static dev.pergola.query.syntax.GrammarParser.WORD;

/** What someone most likely meant where the parser stopped, for the mistakes that are common and are not Cypher. */
final class Slips {
    private Slips() {}

    /** A sentence with a space before it, or nothing. */
    static String advice(Tokens tokens, int stop) {
        int type = tokens.typeAt(stop);
        int previous = tokens.typeAt(stop - 1);
        int before = tokens.typeAt(stop - 2);
        if (type == EQ && previous == EQ) {
            return " Equality is a single =.";
        } else if (type == AMPERSAND && tokens.typeAt(stop + 1) == AMPERSAND) {
            return " Write AND.";
        } else if (isOrdering(type) && hasEarlierOrdering(tokens, stop)) {
            return " Comparisons do not chain: write 1 < x AND x < 5.";
        } else if ((tokens.isWord(stop, "LOAD") || tokens.isWord(stop, "COPY"))
                && (stop == 0 || previous == SEMICOLON)) {
            return " Files are loaded by the command pergola import.";
        } else if (tokens.isWord(stop, "DATABASE") || tokens.isWord(stop, "DATABASES")) {
            return " A database is a folder, and holds graphs: write GRAPH, or SHOW GRAPHS.";
        } else if (type == TEXT && tokens.isWord(stop - 1, "INTERVAL")) {
            return " There are no intervals: write date_add('day', -1, t).";
        } else if (before == ON && tokens.typeAt(stop - 3) == INDEX && type == WORD) {
            return " An index of a graph needs a name, after INDEX.";
        } else if (before == MATCH && previous == WORD) {
            return " A vertex stands in parentheses: MATCH (n).";
        } else if (previous == DOT && type == STAR) {
            return " For all properties, write properties(x).";
        } else if ((previous == DOT && type == TEXT)
                || (type == WORD && previous == WORD && (before == COLON || before == DOT) && !tokens.inSql)) {
            return " A name with spaces stands in backquotes, as in `First name`.";
        } else if ((previous == LBRACE && type == INTEGER)
                || (previous == RBRACKET && type == LBRACE && tokens.typeAt(stop + 1) == INTEGER)
                || (before == LBRACE && previous == INTEGER && type == DOT)) {
            return " A repeated edge is written -[:KNOWS]->{1,3}.";
        } else if ((type == WHERE || type == HAVING) && !tokens.inSql && follows(tokens, stop, RETURN)) {
            return " WHERE goes before RETURN. To test the columns, write NEXT FILTER condition RETURN * after it.";
        }
        return "";
    }

    private static boolean isOrdering(int type) {
        return type == LT || type == LE || type == GT || type == GE;
    }

    /** Whether a variable, or a property of one, stands between this comparison and another. */
    private static boolean hasEarlierOrdering(Tokens tokens, int stop) {
        return tokens.typeAt(stop - 1) == WORD
                && isOrdering(tokens.typeAt(stop - (tokens.typeAt(stop - 2) == DOT ? 4 : 2)));
    }

    /** Whether this keyword comes before the token, with no {@code MATCH} or end of a statement between. */
    private static boolean follows(Tokens tokens, int index, int keyword) {
        while (--index >= 0 && tokens.typeAt(index) != MATCH && tokens.typeAt(index) != SEMICOLON) {
            if (tokens.typeAt(index) == keyword) {
                return true;
            }
        }
        return false;
    }
}
