package dev.pergola.query.search;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.IndexDefinition;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.index.Term;
import org.apache.lucene.queryparser.simple.SimpleQueryParser;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.DisjunctionMaxQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;

/** Turns what a user typed into a query over every field of an index. Both may throw {@code TooManyClauses}. */
final class TextQuery {
    private static final int MAX_SYNTAX_LENGTH = 4096;
    private static final int MAX_OPERATORS = 64;
    private static final int MAX_PATTERN_LENGTH = 64;

    private TextQuery() {}

    static Query of(String text, TextMode mode, IndexDefinition index) throws IOException {
        return mode == TextMode.SYNTAX ? parse(text, index) : ofWords(text, mode, index);
    }

    private static Query ofWords(String text, TextMode mode, IndexDefinition index) throws IOException {
        List<String> fields = Documents.textFields(index);
        BooleanQuery.Builder all = new BooleanQuery.Builder();
        Map<String, Boolean> isRequired = new LinkedHashMap<>();
        try (TokenStream terms = Words.of(index, Words.Use.QUESTION).tokenStream("", text)) {
            CharTermAttribute term = terms.addAttribute(CharTermAttribute.class);
            PositionIncrementAttribute increment = terms.addAttribute(PositionIncrementAttribute.class);
            terms.reset();
            String previous = "";
            boolean wasRequired = false;
            while (terms.incrementToken()) {
                // An identifier as a whole only adds to the score, since a vertex may have its words apart.
                if (increment.getPositionIncrement() == 0) {
                    isRequired.put(previous, wasRequired);
                }
                previous = term.toString();
                wasRequired = Objects.requireNonNullElse(isRequired.put(previous, mode == TextMode.ALL), false);
            }
            terms.end();
        }
        isRequired.forEach((word, required) -> {
            BooleanQuery.Builder anywhere = new BooleanQuery.Builder();
            fields.forEach(field -> anywhere.add(new TermQuery(new Term(field, word)), Occur.SHOULD));
            all.add(anywhere.build(), required ? Occur.MUST : Occur.SHOULD);
        });
        return all.build();
    }

    private static Query parse(String text, IndexDefinition index) {
        requireWithin(text.length(), MAX_SYNTAX_LENGTH, "characters");
        // The parser recurses into each bracket, nests at each change of operator, and builds an automaton for * and ~.
        requireWithin(
                text.chars().filter(unit -> "(|+*~".indexOf(unit) >= 0).count(),
                MAX_OPERATORS,
                "brackets and operators");
        Map<String, Float> weights = new LinkedHashMap<>();
        Documents.textFields(index).forEach(field -> weights.put(field, 1f));
        SimpleQueryParser parser = new SimpleQueryParser(Words.of(index, Words.Use.PHRASE), weights) {
            /** What has no space in it is a phrase of the words of an identifier, or of characters. */
            @Override
            protected Query newDefaultQuery(String word) {
                return newPhraseQuery(word, 0);
            }

            @Override
            protected Query newPrefixQuery(String word) {
                requireWithin(word.length(), MAX_PATTERN_LENGTH, "characters before *");
                Query whole = super.newPrefixQuery(IdentifierFilter.joined(word));
                int last = startOfLastToken(word);
                Query before = newPhraseQuery(word.substring(0, last), 0);
                if (before == null) {
                    return whole;
                }
                BooleanQuery.Builder apart = new BooleanQuery.Builder().add(before, Occur.MUST);
                if (last < word.length()) {
                    apart.add(super.newPrefixQuery(IdentifierFilter.joined(word.substring(last))), Occur.MUST);
                }
                return new DisjunctionMaxQuery(List.of(whole, apart.build()), 0);
            }

            @Override
            protected Query newFuzzyQuery(String word, int edits) {
                requireWithin(word.length(), MAX_PATTERN_LENGTH, "characters before ~");
                return super.newFuzzyQuery(IdentifierFilter.joined(word), edits);
            }
        };
        parser.setDefaultOperator(Occur.MUST);
        return parser.parse(text);
    }

    /** Past the last hyphen, slash or the like, and the last character that is a term by itself. */
    private static int startOfLastToken(String word) {
        int start = word.length();
        while (start > 0) {
            int point = word.codePointBefore(start);
            if (Words.isCutIntoCharacters(point) || !(Character.isUnicodeIdentifierPart(point) || point == '.')) {
                break;
            }
            start -= Character.charCount(point);
        }
        return start;
    }

    private static void requireWithin(long count, int limit, String what) {
        if (count > limit) {
            throw new CodedException(
                    ErrorCode.LIMIT_EXCEEDED, "The text is past the limit of " + limit + " " + what + ". Shorten it.");
        }
    }
}
