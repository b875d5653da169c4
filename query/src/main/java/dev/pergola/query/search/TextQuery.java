package dev.pergola.query.search;

import dev.pergola.query.syntax.QueryParser;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.IndexDefinition;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.index.Term;
import org.apache.lucene.queryparser.simple.SimpleQueryParser;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;

/** Turns what a user typed into a query over every field of an index. Both may throw {@code TooManyClauses}. */
final class TextQuery {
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
            while (terms.incrementToken()) {
                // An identifier as a whole only adds to the score, since a vertex may have its words apart.
                if (increment.getPositionIncrement() == 0) {
                    isRequired.put(previous, false);
                }
                previous = term.toString();
                isRequired.put(previous, mode == TextMode.ALL);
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
        // The parser recurses into each bracket, and nests its result at each change of operator.
        if (text.chars().filter(unit -> "(|+".indexOf(unit) >= 0).count() > QueryParser.MAX_NESTING) {
            throw new CodedException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The text is past the limit of " + QueryParser.MAX_NESTING
                            + " brackets and operators. Shorten it.");
        }
        Map<String, Float> weights = new LinkedHashMap<>();
        Documents.textFields(index).forEach(field -> weights.put(field, 1f));
        SimpleQueryParser parser = new SimpleQueryParser(Words.of(index, Words.Use.PHRASE), weights) {
            /** What has no space in it is a phrase of the words of an identifier, or of characters. */
            @Override
            protected Query newDefaultQuery(String word) {
                return newPhraseQuery(word, 0);
            }
        };
        parser.setDefaultOperator(Occur.MUST);
        return parser.parse(text);
    }
}
