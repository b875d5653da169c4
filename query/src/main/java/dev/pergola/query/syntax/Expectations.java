package dev.pergola.query.syntax;

import static dev.pergola.query.syntax.GrammarParser.*;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;

/** Puts a set of acceptable tokens into plain words. */
final class Expectations {
    private final List<String> phrases = new ArrayList<>();
    private IntervalSet left;

    private Expectations(IntervalSet expected) {
        left = expected;
    }

    static String describe(IntervalSet expected) {
        return new Expectations(expected).describe();
    }

    private String describe() {
        group("a value", Tokens.firstOf(RULE_expression));
        group("a value", Tokens.firstOf(RULE_term));
        if (!phrases.isEmpty()) {
            left = left.subtract(IntervalSet.of(GrammarParser.ALL));
        }
        group("a name", Tokens.firstOf(RULE_name));
        group("a name", Tokens.firstOf(RULE_variable).or(IntervalSet.of(DOUBLE_QUOTED)));
        group("a name", Tokens.firstOf(GrammarParser.RULE_columnName));
        group("an alias", Tokens.firstOf(GrammarParser.RULE_alias));
        IntervalSet operators = Tokens.firstOf(RULE_operation)
                .or(Tokens.firstOf(RULE_comparison))
                .or(Tokens.firstOf(RULE_suffix))
                .or(new IntervalSet(IS, AND, OR, XOR, GrammarParser.OVER));
        if (left.contains(SLASH) || left.contains(XOR)) {
            phrases.add("an operator");
            left = left.subtract(operators).subtract(IntervalSet.of(LPAREN));
        }
        group("a statement such as MATCH, SELECT, INSERT or CREATE", Tokens.firstOf(RULE_statement));
        if (left.contains(INSERT)) {
            phrases.add("a clause such as MATCH or RETURN");
            left = left.subtract(Tokens.firstOf(RULE_block));
        }
        if (left.contains(LPAREN) && left.contains(LT)) {
            phrases.add("a pattern such as (a)-[]->(b)");
            left = left.subtract(Tokens.firstOf(RULE_path));
        }
        if (left.contains(NEXT)) {
            left = left.subtract(new IntervalSet(NEXT, UNION, EXCEPT, INTERSECT));
        }
        left = left.subtract(new IntervalSet(SKIP_, ASCENDING, DESCENDING, NODE, PATHS, GROUPS));
        boolean mayEnd = left.contains(SEMICOLON);
        for (int type : left.toArray()) {
            if (type != Token.EOF && type != SEMICOLON) {
                phrases.add(describe(type));
            }
        }
        if (mayEnd && !phrases.toString().contains("a statement")) {
            phrases.add("the end of the statement");
        }
        String last = phrases.remove(phrases.size() - 1);
        return phrases.isEmpty() ? last : String.join(", ", phrases) + " or " + last;
    }

    private void group(String phrase, IntervalSet members) {
        if (members.subtract(left).isNil()) {
            phrases.add(phrase);
            left = left.subtract(members);
        }
    }

    private static String describe(int type) {
        return switch (type) {
            case INTEGER -> "a whole number";
            case GrammarParser.LQUERY -> "a SELECT in brackets";
            case TEXT, DOUBLE_QUOTED -> "text in quotes";
            case ORDER, GROUP -> Tokens.keyword(type) + " BY";
            default -> Tokens.isKeyword(type) ? Tokens.keyword(type) : VOCABULARY.getDisplayName(type);
        };
    }
}
