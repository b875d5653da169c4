package dev.pergola.query.syntax;

import static dev.pergola.query.syntax.GrammarParser.*;
import static dev.pergola.query.syntax.GrammarParser.ALL;
import static dev.pergola.query.syntax.GrammarParser.AS;
import static dev.pergola.query.syntax.GrammarParser.CALL;
import static dev.pergola.query.syntax.GrammarParser.COMMA;
import static dev.pergola.query.syntax.GrammarParser.EXISTS;
import static dev.pergola.query.syntax.GrammarParser.ON;
import static dev.pergola.query.syntax.GrammarParser.YIELD;

import dev.pergola.storage.error.CodedException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Recognises what someone who knows Cypher would write, and shows the GQL for it. */
final class CypherSpellings {
    private CypherSpellings() {}

    /** Throws if what looks like a comment is an arrow after a vertex. The tokens end just before the comment. */
    static void refuseArrow(Tokens tokens, Token comment) {
        int last = tokens.all().size() - 1;
        String dashes = comment.getText();
        if (tokens.typeAt(last) == LT
                && tokens.all().get(last).getStopIndex() + 1 == comment.getStartIndex()
                && endsVertex(tokens, last - 1)) {
            boolean both = dashes.startsWith("-->");
            throw instead(tokens, last, both ? "<-->" : "<--", both ? "-[]-" : "<-[]-");
        }
        boolean right = dashes.startsWith("-->");
        if ((right || dashes.startsWith("--(") || dashes.startsWith("--[")) && endsVertex(tokens, last)) {
            throw tokens.error(comment, advice(right ? "-->" : "--", right ? "-[]->" : "-[]-"));
        }
    }

    private static boolean endsVertex(Tokens tokens, int close) {
        if (tokens.typeAt(close) != RPAREN) {
            return false;
        }
        int open = close;
        for (int depth = 1; depth > 0 && open > 0; ) {
            int type = tokens.typeAt(--open);
            depth += type == RPAREN ? 1 : type == LPAREN ? -1 : 0;
        }
        int before = tokens.typeAt(open - 1);
        if (before == COUNT || before == IN || (before == WORD && !isShortestPath(tokens, open - 1))) {
            return false;
        }
        while (tokens.typeAt(open + 1) == LPAREN) {
            open++;
        }
        int first = tokens.typeAt(open + 1);
        boolean named = first == WORD || first == BACK_QUOTED || first == DOUBLE_QUOTED || Tokens.isKeyword(first);
        return followsVariable(first) || (named && followsVariable(tokens.typeAt(open + 2)));
    }

    private static boolean followsVariable(int type) {
        return type == RPAREN || type == COLON || type == LBRACE || type == IS || type == WHERE;
    }

    private static boolean isShortestPath(Tokens tokens, int index) {
        return tokens.typeAt(index + 1) == LPAREN
                && (tokens.isWord(index, "shortestPath") || tokens.isWord(index, "allShortestPaths"));
    }

    /** The error for a Cypher spelling that explains why the parser stopped at a token, if one does. */
    static @Nullable CodedException explain(Tokens tokens, int stop, boolean inExpression) {
        for (int i = stop; i >= 0 && (i == stop || tokens.typeAt(i) != SEMICOLON); i--) {
            if (isShortestPath(tokens, i)) {
                String selector = tokens.isWord(i, "shortestPath") ? "ANY" : "ALL";
                String function = tokens.all().get(i).getText();
                return instead(tokens, i, function, "MATCH p = " + selector + " SHORTEST (a)-[]->+(b)");
            }
        }
        int type = tokens.typeAt(stop);
        int previous = tokens.typeAt(stop - 1);
        int create = type == CREATE ? stop : stop - 1;
        if (tokens.typeAt(create) == CREATE && tokens.typeAt(create + 1) == LPAREN) {
            return instead(tokens, create, "CREATE (n)", "INSERT (n)");
        } else if (previous == CREATE && tokens.isWord(stop, "CONSTRAINT")) {
            return instead(tokens, stop, "CREATE CONSTRAINT", "CREATE UNIQUE INDEX name ON VERTEX Label (property)");
        } else if (type == COLON && previous == ON && tokens.typeAt(stop - 2) == INDEX) {
            return instead(tokens, stop, "CREATE INDEX ON :Label", "CREATE INDEX name ON VERTEX Label (property)");
        } else if (type == COLON && previous == BAR) {
            return instead(tokens, stop, ":A|:B", ":A|B");
        } else if (type == DOT && tokens.typeAt(stop - 2) == CALL) {
            return instead(tokens, stop - 1, "CALL db.name()", "CALL name(). CALL procedures() lists them.");
        } else if (type == DOT && tokens.typeAt(stop - 2) == LPAREN && tokens.typeAt(stop - 3) == EXISTS) {
            return instead(tokens, stop - 3, "exists(n.name)", "n.name IS NOT NULL");
        } else if (type == LBRACE && tokens.typeAt(stop + 1) == DOT) {
            return instead(tokens, stop, "n {.name}", "{name: n.name}");
        } else if ((type == FOR && tokens.typeAt(stop - 2) == INDEX) || (previous == FOR && type == LPAREN)) {
            return instead(tokens, stop, "CREATE INDEX FOR", "CREATE INDEX name ON VERTEX Label (property)");
        } else if (tokens.isWord(stop, "UNWIND")) {
            return instead(tokens, stop, "UNWIND list AS x", "FOR x IN list");
        } else if (type == WITH || (previous == WITH && !inExpression)) {
            return instead(
                    tokens,
                    type == WITH ? stop : stop - 1,
                    "WITH n",
                    "RETURN n NEXT, or LET x = value to add a variable, and FILTER for a condition");
        } else if (inExpression
                && ((previous == LBRACKET && type == COLON)
                        || (tokens.typeAt(stop - 2) == MINUS && previous == GT && type == LPAREN))) {
            return instead(tokens, stop, "a pattern as a condition", "EXISTS { (a)-[]->(b) }");
        } else if (type == STAR && !inExpression && insideBrackets(tokens, stop)) {
            return variableLength(tokens, stop);
        } else if (tokens.isWord(stop, "^")) {
            return instead(tokens, stop, "x ^ y", "power(x, y)");
        } else if (tokens.isWord(stop, "PROFILE")) {
            return instead(tokens, stop, "PROFILE", "EXPLAIN ANALYZE");
        } else if (tokens.isWord(stop, "FOREACH")) {
            return instead(tokens, stop, "FOREACH", "FOR x IN list, and then the changes");
        } else if (type == WHERE && !inExpression && followsYield(tokens, stop)) {
            return instead(tokens, stop, "YIELD x WHERE c", "YIELD x FILTER c");
        } else if (type == ALL && tokens.typeAt(stop + 1) == LPAREN && tokens.typeAt(stop + 3) == IN) {
            return instead(tokens, stop, "all(x IN list WHERE c)", "NOT EXISTS { FOR x IN list FILTER NOT c }");
        }
        return inExpression ? explainValue(tokens, stop) : null;
    }

    private static @Nullable CodedException explainValue(Tokens tokens, int stop) {
        int type = tokens.typeAt(stop);
        int open = stop - 1;
        for (int closed = 0; open >= 0; open--) {
            int passed = tokens.typeAt(open);
            if (passed == RPAREN || passed == RBRACKET) {
                closed++;
            } else if ((passed == LPAREN || passed == LBRACKET) && --closed < 0) {
                break;
            }
        }
        boolean square = tokens.typeAt(open) == LBRACKET;
        if (tokens.isWord(open - 1, "reduce") && type == BAR) {
            return instead(tokens, open - 1, "reduce", "an aggregate, as in VALUE { FOR x IN list RETURN sum(x) }");
        } else if ((type == WHERE || type == BAR) && open >= 0 && tokens.typeAt(open + 2) == IN) {
            return square
                    ? instead(
                            tokens,
                            open,
                            "[x IN list WHERE c | v]",
                            "VALUE { FOR x IN list FILTER c RETURN collect_list(v) }")
                    : instead(tokens, open, "any(x IN list WHERE c)", "EXISTS { FOR x IN list FILTER c }");
        } else if (square && (type == DOT || (type == FLOAT && tokens.typeAt(stop - 1) == DOT))) {
            return instead(tokens, stop, "list[1..3]", "list_slice(list, 1, 3)");
        }
        return null;
    }

    /** Whether only names and what stands between them lead back to a {@code YIELD}. */
    private static boolean followsYield(Tokens tokens, int index) {
        int before = index - 2;
        while (tokens.typeAt(before) == COMMA || tokens.typeAt(before) == AS) {
            before -= 2;
        }
        return tokens.typeAt(before) == YIELD;
    }

    private static boolean insideBrackets(Tokens tokens, int index) {
        while (index >= 0 && tokens.typeAt(index) != RBRACKET && tokens.typeAt(index) != LBRACKET) {
            index--;
        }
        return tokens.typeAt(index) == LBRACKET;
    }

    private static CodedException variableLength(Tokens tokens, int star) {
        StringBuilder written = new StringBuilder();
        for (int i = star + 1; i <= star + 4; i++) {
            int type = tokens.typeAt(i);
            if (type != INTEGER && type != FLOAT && type != DOT) {
                break;
            }
            written.append(tokens.all().get(i).getText());
        }
        Matcher range = Pattern.compile("(\\d{0,9})(\\.\\.(\\d{0,9}))?").matcher(written);
        if (!range.matches() || written.isEmpty()) {
            return instead(tokens, star, "-[*]->", "-[]->{1,3} for 1 to 3 edges, or -[]->+ for any number");
        }
        String min = range.group(1).isEmpty() ? "1" : range.group(1);
        String bounds = range.group(2) == null ? min : min + "," + range.group(3);
        return instead(tokens, star, "-[*" + written + "]->", "-[]->{" + bounds + "}");
    }

    private static CodedException instead(Tokens tokens, int index, String cypher, String gql) {
        return tokens.error(tokens.all().get(index), advice(cypher, gql));
    }

    private static String advice(String cypher, String gql) {
        return cypher + " is Cypher. In GQL, write " + gql;
    }
}
