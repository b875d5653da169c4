package dev.pergola.query.syntax;

import static dev.pergola.query.syntax.GrammarParser.*;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.ANTLRInputStream;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;

/** A text and its tokens, with keywords told from names and comments left out. */
final class Tokens {
    private static final int LONGEST_SHOWN = 40;
    private static final Map<String, Integer> KEYWORDS = keywords();
    static final IntervalSet RESERVED = firstOf(RULE_reserved);

    private final String text;
    private final List<Token> all = new ArrayList<>();

    /** Whether the parser is in a statement of SQL, where {@code "..."} is always a name. */
    boolean inSql;

    // This stream counts in chars, as String does. Its successors count in code points.
    @SuppressWarnings("deprecation")
    Tokens(String text) {
        this.text = text;
        GrammarLexer lexer = new GrammarLexer(new ANTLRInputStream(text));
        while (typeAt(all.size() - 1) != Token.EOF) {
            add((CommonToken) lexer.nextToken());
        }
        QueryBrackets.mark(this);
    }

    private void add(CommonToken token) {
        switch (token.getType()) {
            case DASH_COMMENT -> {
                CypherSpellings.refuseArrow(this, token);
                return;
            }
            case WORD -> token.setType(wordType(token));
            case DOT, COLON -> nameReservedWord(token.getType());
            case UNCLOSED -> throw unclosed(token);
            default -> {}
        }
        all.add(token);
    }

    private int wordType(Token token) {
        String word = token.getText();
        boolean ascii = true;
        for (int i = 0; i < word.length(); i = word.offsetByCodePoints(i, 1)) {
            int character = word.codePointAt(i);
            ascii &= character < 128;
            if (!Character.isUnicodeIdentifierPart(character) || Character.isIdentifierIgnorable(character)) {
                throw new Position(text, token.getStartIndex() + i)
                        .error(
                                ErrorCode.SYNTAX_ERROR,
                                "the character U+%04X cannot stand here. Put text in '...' and an unusual name in `...`."
                                        .formatted(character));
            }
        }
        return ascii ? KEYWORDS.getOrDefault(word.toUpperCase(Locale.ROOT), WORD) : WORD;
    }

    private void nameReservedWord(int next) {
        int previous = typeAt(all.size() - 1);
        boolean literal = previous == NULL || previous == TRUE || previous == FALSE;
        if (RESERVED.contains(previous) && (next == COLON || !literal)) {
            ((CommonToken) all.get(all.size() - 1)).setType(WORD);
        }
    }

    private CodedException unclosed(Token token) {
        String opener = token.getText();
        return error(
                token,
                opener.equals("/*")
                        ? "this comment is never closed. End it with */."
                        : "this quote is never closed. To put " + opener + " inside quotes, write it twice:"
                                + " a backslash escapes nothing.");
    }

    List<Token> all() {
        return all;
    }

    /** {@link Token#INVALID_TYPE} where there is no token. */
    int typeAt(int index) {
        return index < 0 || index >= all.size()
                ? Token.INVALID_TYPE
                : all.get(index).getType();
    }

    /** Whether the token at an index is this word, keyword or not. */
    boolean isWord(int index, String word) {
        return typeAt(index) != Token.INVALID_TYPE && all.get(index).getText().equalsIgnoreCase(word);
    }

    Position at(Token token) {
        return new Position(
                text, token.getType() == Token.EOF ? text.stripTrailing().length() : token.getStartIndex());
    }

    Position at(ParserRuleContext node) {
        return at(node.start);
    }

    String textOf(ParserRuleContext node) {
        return text.substring(node.start.getStartIndex(), node.stop.getStopIndex() + 1);
    }

    CodedException error(Token token, String problem) {
        return at(token).error(ErrorCode.SYNTAX_ERROR, problem);
    }

    Name name(ParserRuleContext node) {
        return name(node.start);
    }

    Name name(Token token) {
        boolean quoted = token.getType() == BACK_QUOTED || token.getType() == DOUBLE_QUOTED || token.getType() == TEXT;
        String name = quoted ? unquote(token.getText()) : token.getText();
        if (name.isEmpty()) {
            throw error(token, "a name cannot be empty.");
        }
        return new Name(name, quoted, at(token));
    }

    @Nullable
    Name optionalName(@Nullable ParserRuleContext node) {
        return node == null ? null : name(node);
    }

    List<Name> names(List<? extends ParserRuleContext> nodes) {
        List<Name> names = new ArrayList<>();
        for (ParserRuleContext node : nodes) {
            names.add(name(node));
        }
        return List.copyOf(names);
    }

    static String unquote(String quoted) {
        String quote = quoted.substring(0, 1);
        return quoted.substring(1, quoted.length() - 1).replace(quote.repeat(2), quote);
    }

    /** A token as a message shows it: short, and without control characters. */
    static String show(Token token) {
        if (token.getType() == Token.EOF) {
            return "the end of the text";
        }
        String shown = token.getText().replaceAll("\\p{Cc}", " ");
        if (shown.isBlank()) {
            return "the character U+%04X".formatted(token.getText().codePointAt(0));
        } else if (shown.codePointCount(0, shown.length()) > LONGEST_SHOWN) {
            shown = shown.substring(0, shown.offsetByCodePoints(0, LONGEST_SHOWN)) + "...";
        }
        return token.getType() == TEXT ? "the text " + shown : "'" + shown + "'";
    }

    /** The tokens that a rule of the grammar can start with. */
    static IntervalSet firstOf(int rule) {
        return _ATN.nextTokens(_ATN.ruleToStartState[rule]);
    }

    static boolean isKeyword(int type) {
        return type >= ACYCLIC && type <= VOCABULARY.getMaxTokenType();
    }

    /** ANTLR keeps the name SKIP for itself, so that token's name ends in an underscore. */
    static String keyword(int type) {
        return type == GrammarParser.SKIP_ ? "SKIP" : VOCABULARY.getSymbolicName(type);
    }

    private static Map<String, Integer> keywords() {
        Map<String, Integer> keywords = new HashMap<>();
        for (int type = ACYCLIC; isKeyword(type); type++) {
            keywords.put(keyword(type), type);
        }
        return keywords;
    }
}
