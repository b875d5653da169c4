package dev.pergola.query.search;

import java.io.IOException;
import java.text.Normalizer;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.TokenFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/**
 * Drops accents, whether they are characters of their own or not, and composes what is left. Lucene's own filter folds
 * only whole Latin letters. The final sigma becomes the other, since they share one capital.
 */
final class AccentFilter extends TokenFilter {
    private static final Pattern ACCENTS = Pattern.compile("\\p{InCombiningDiacriticalMarks}");
    private static final int FIRST_PAST_ASCII = 0x80;

    /** Ideographs and Hangul syllables, which follow, have no accents. */
    private static final int FIRST_IDEOGRAPH = 0x3400;

    private final CharTermAttribute term = addAttribute(CharTermAttribute.class);

    AccentFilter(TokenStream input) {
        super(input);
    }

    @Override
    public boolean incrementToken() throws IOException {
        if (!input.incrementToken()) {
            return false;
        }
        if (mayChange()) {
            String apart = Normalizer.normalize(term.toString(), Normalizer.Form.NFD);
            String bare = ACCENTS.matcher(apart).replaceAll("").replace('ς', 'σ');
            if (!bare.isEmpty()) {
                term.setEmpty().append(Normalizer.normalize(bare, Normalizer.Form.NFC));
            }
        }
        return true;
    }

    private boolean mayChange() {
        char[] units = term.buffer();
        for (int i = 0; i < term.length(); i++) {
            if (units[i] >= FIRST_PAST_ASCII && units[i] < FIRST_IDEOGRAPH) {
                return true;
            }
        }
        return false;
    }
}
