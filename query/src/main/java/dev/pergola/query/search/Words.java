package dev.pergola.query.search;

import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.SearchOptions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.cjk.CJKBigramFilter;
import org.apache.lucene.analysis.cjk.CJKWidthFilter;
import org.apache.lucene.analysis.core.TypeTokenFilter;
import org.apache.lucene.analysis.en.EnglishPossessiveFilter;
import org.apache.lucene.analysis.en.PorterStemFilter;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.miscellaneous.KeywordRepeatFilter;
import org.apache.lucene.analysis.miscellaneous.RemoveDuplicatesTokenFilter;
import org.apache.lucene.analysis.standard.StandardTokenizer;

/** Cuts text into terms. Chinese, Japanese and Korean have no spaces, so their terms are characters and pairs of them. */
final class Words extends Analyzer {
    /** What the text is, which decides the terms that overlap others. */
    enum Use {
        /** All of them. */
        DOCUMENT,
        /** Pairs of characters rather than single ones, and an identifier's words as one too. */
        QUESTION,
        /** None. */
        PHRASE
    }

    private static final int SCRIPTS =
            CJKBigramFilter.HAN | CJKBigramFilter.HIRAGANA | CJKBigramFilter.KATAKANA | CJKBigramFilter.HANGUL;

    /** The other three scripts come later. */
    private static final int FIRST_HANGUL = 0x1100;

    /** Unicode gives it to no one script. */
    private static final int KATAKANA_LONG_VOWEL = 0x30FC;

    /** So that no phrase spans two items of a list. */
    private static final int GAP_BETWEEN_ITEMS = 100;

    private static final Map<List<Object>, Words> SHARED = new ConcurrentHashMap<>();

    private final boolean stems;
    private final Use use;

    private Words(boolean stems, Use use) {
        this.stems = stems;
        this.use = use;
    }

    static Analyzer of(IndexDefinition index, Use use) {
        boolean stems =
                index.search() instanceof SearchOptions.Text text && text.analyzer() == SearchOptions.Analyzer.ENGLISH;
        return SHARED.computeIfAbsent(List.of(stems, use), key -> new Words(stems, use));
    }

    /** Whether the character is Chinese, Japanese or Korean, so that no term holds more than two of its kind. */
    static boolean isCutIntoCharacters(int point) {
        return point >= FIRST_HANGUL
                && switch (Character.UnicodeScript.of(point)) {
                    case HAN, HIRAGANA, KATAKANA, HANGUL -> true;
                    default -> point == KATAKANA_LONG_VOWEL;
                };
    }

    @Override
    protected TokenStreamComponents createComponents(String field) {
        StandardTokenizer source = new StandardTokenizer();
        TokenStream terms = new MixedScriptFilter(new AccentFilter(new CJKWidthFilter(source)));
        terms = new CJKBigramFilter(terms, SCRIPTS, use != Use.QUESTION);
        if (use == Use.PHRASE) {
            // The tokenizer leaves a run of Hangul or Katakana whole, so it is the filter that gives their characters.
            terms = new TypeTokenFilter(terms, Set.of(CJKBigramFilter.DOUBLE_TYPE));
        }
        terms = folded(new IdentifierFilter(new EnglishPossessiveFilter(terms), use != Use.PHRASE));
        return new TokenStreamComponents(source, stems ? stemmed(terms) : terms);
    }

    /** A document keeps each word beside its stem, since a prefix or a misspelling is one of the word. */
    private TokenStream stemmed(TokenStream words) {
        return use == Use.DOCUMENT
                ? new RemoveDuplicatesTokenFilter(new PorterStemFilter(new KeywordRepeatFilter(words)))
                : new PorterStemFilter(words);
    }

    @Override
    protected TokenStream normalize(String field, TokenStream terms) {
        return folded(new AccentFilter(terms));
    }

    private static TokenStream folded(TokenStream terms) {
        return new ASCIIFoldingFilter(new LowerCaseFilter(terms));
    }

    @Override
    public int getPositionIncrementGap(String field) {
        return GAP_BETWEEN_ITEMS;
    }
}
