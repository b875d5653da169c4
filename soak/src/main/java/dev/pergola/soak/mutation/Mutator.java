package dev.pergola.soak.mutation;

import dev.pergola.query.aggregate.AggregateFunction;
import dev.pergola.query.function.Topic;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Changes texts of the corpus in one to three places. Most changes put like for like, so that the text still parses and
 * gets as far as the binder, the planner and the operators.
 */
final class Mutator {
    private static final Pattern TOKEN =
            Pattern.compile("\\s+|'[^']*'|\\d+(?:\\.\\d+)?|[$\\w]+|<>|[<>]=|=[~>]|\\+=|\\|\\||(?s:.)");
    private static final Pattern CLAUSE =
            Pattern.compile("MATCH|OPTIONAL|RETURN|FILTER|LET|FOR|NEXT|SET|INSERT|MERGE|CALL|ORDER|UNION|LIMIT");

    private static final List<String> VALUES = List.of(
            "NULL",
            "0",
            "1",
            "2",
            "-1",
            "3",
            "1000000",
            "2147483647",
            "2147483648",
            "9223372036854775807",
            "-9223372036854775808",
            "0.5",
            "-0.0",
            "1e308",
            "5e-324",
            "CAST('NaN' AS FLOAT)",
            "CAST('-Infinity' AS FLOAT)",
            "true",
            "''",
            "'a'",
            "'😀'",
            "'%'",
            "'\\'",
            "'(a|b)*'",
            "'day'",
            "'$.a'",
            "'2024-02-29'",
            "DATETIME '+999999999-12-31T23:59:59Z'",
            "DATETIME '-999999999-01-01'",
            "X'ff'",
            "[]",
            "[NULL]",
            "[1, 'a', [2]]",
            "{}",
            "{id: 1}",
            "$id",
            "$ids",
            "$fields",
            "$missing",
            "?",
            "a",
            "b",
            "e",
            "p",
            "x",
            "a.id",
            "a.mix",
            "b.name",
            "e.since",
            "[a, b]",
            "{k: e}",
            "count(*)",
            "collect_list(a)",
            "sum(e.cost)",
            "nodes(p)",
            "random()",
            "(SELECT max(a.id) FROM links)",
            "(SELECT x.b)",
            "range(1, 2000)",
            "EXISTS { (a)-[]->(b) }",
            "COUNT { (a)-[]-{1,2}() }",
            "VALUE { MATCH (a)-[]->(z) RETURN max(z) }");

    /** Words that can stand for each other. */
    private static final List<List<String>> FAMILIES = Stream.of(
                    "a b c e f p x n _",
                    "Person Admin City KNOWS LIKES LIVES_IN Nobody %",
                    "id name age born doc mix photo score active since cost nothing",
                    "+ - * / % ||",
                    "= <> < <= > >= IN LIKE =~ CONTAINS",
                    "AND OR XOR",
                    "WALK TRAIL SIMPLE ACYCLIC",
                    "SHORTEST CHEAPEST 2",
                    "ANY ALL DISTINCT",
                    "UNION EXCEPT INTERSECT NEXT",
                    "MATCH OPTIONAL~MATCH MERGE INSERT MATCH~DIFFERENT~EDGES MATCH~ANY MATCH~TRAIL MATCH~ALL~SHORTEST",
                    "RETURN RETURN~DISTINCT RETURN~*, RETURN~count(*),",
                    "EXISTS COUNT VALUE",
                    "LIMIT OFFSET",
                    "LEFT RIGHT FULL INNER NATURAL",
                    "people links named",
                    "main mapped",
                    "SELECT SELECT~DISTINCT SELECT~*, SELECT~count(*), SELECT~rank()~OVER~(),",
                    "COMMIT ROLLBACK",
                    "INTEGER FLOAT STRING BOOLEAN DATETIME DATE BYTES JSON",
                    "DELETE DETACH~DELETE",
                    "| &",
                    String.join(" ", Topic.functionNames()),
                    String.join(" ", AggregateFunction.names()))
            .map(family -> Stream.of(family.split(" ", -1))
                    .map(word -> word.replace('~', word.equals("=~") ? '~' : ' '))
                    .toList())
            .toList();

    private static final List<String> NOISE = List.of(
            "'", "\"", "`", "\\", "\0", "\n", "--", "/*", ";", "\uD83D", "é", "\u202E", "$", "(", ")", "[", "]", "{",
            "}", ".", ":");

    private final SplittableRandom random;
    private final List<String> statements = Corpus.statements();
    private final List<String> calls = Corpus.calls();

    Mutator(long seed) {
        random = new SplittableRandom(seed);
    }

    String next() {
        List<String> tokens = original();
        int changes = 1 + random.nextInt(3);
        for (int change = 0; change < changes && !tokens.isEmpty(); change++) {
            mutate(tokens);
        }
        return (random.nextInt(25) == 0 ? pick(List.of("EXPLAIN ", "EXPLAIN ANALYZE ")) : "") + String.join("", tokens);
    }

    private List<String> original() {
        String text = pick(random.nextInt(3) == 0 ? calls : statements);
        return new ArrayList<>(
                TOKEN.matcher(text).results().map(MatchResult::group).toList());
    }

    private void mutate(List<String> tokens) {
        int at = random.nextInt(tokens.size());
        int until = Math.min(tokens.size(), at + 1 + random.nextInt(6));
        switch (random.nextInt(24)) {
            case 0 -> tokens.subList(at, until).clear();
            case 1 ->
                tokens.addAll(
                        at,
                        Collections.nCopies(
                                pick(List.of(1, 2, 199, 3000)), String.join("", tokens.subList(at, until))));
            case 2 -> tokens.add(at, pick(NOISE));
            case 3 -> tokens.set(at, pick(original()));
            case 4, 5, 6, 7 -> graftClauses(tokens);
            case 8, 9 -> replace(tokens, Mutator::isValue, this::nested);
            case 10, 11, 12, 13, 14, 15 -> replace(tokens, Mutator::isValue, token -> pick(VALUES));
            default -> replace(tokens, token -> !familiesOf(token).isEmpty(), token -> pick(pick(familiesOf(token))));
        }
    }

    /** Puts the start or the end of another text before one of this text's clauses. */
    private void graftClauses(List<String> tokens) {
        List<String> other = original();
        int cut = place(other, CLAUSE.asMatchPredicate());
        int at = place(tokens, CLAUSE.asMatchPredicate());
        if (random.nextBoolean()) {
            tokens.addAll(at, other.subList(0, cut));
        } else {
            tokens.subList(at, tokens.size()).clear();
            tokens.addAll(other.subList(cut, other.size()));
        }
    }

    private String nested(String value) {
        String level = pick(List.of(
                "(#)",
                "[#]",
                "{k: #}",
                "abs(#)",
                "(1 + #)",
                "CASE WHEN true THEN # END",
                "VALUE { RETURN # }",
                "(SELECT #)",
                "(SELECT max(n) FROM (SELECT # n))",
                "[#][0]"));
        int levels = pick(List.of(1, 1, 2, 60, 197, 201));
        int hole = level.indexOf('#');
        return level.substring(0, hole).repeat(levels)
                + value
                + level.substring(hole + 1).repeat(levels);
    }

    private void replace(List<String> tokens, Predicate<String> wanted, UnaryOperator<String> change) {
        int at = place(tokens, wanted);
        if (wanted.test(tokens.get(at))) {
            tokens.set(at, change.apply(tokens.get(at)));
        }
    }

    /** That of any token that is wanted, or 0. */
    private int place(List<String> tokens, Predicate<String> wanted) {
        List<Integer> places = IntStream.range(0, tokens.size())
                .filter(i -> wanted.test(tokens.get(i)))
                .boxed()
                .toList();
        return places.isEmpty() ? 0 : pick(places);
    }

    private static boolean isValue(String token) {
        return Character.isDigit(token.charAt(0)) || token.startsWith("'") || token.startsWith("$");
    }

    private static List<List<String>> familiesOf(String token) {
        return FAMILIES.stream().filter(family -> family.contains(token)).toList();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
