package dev.pergola.query.search;

import java.io.IOException;
import org.apache.lucene.analysis.TokenFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.analysis.tokenattributes.TypeAttribute;

/**
 * Parts Hangul and Katakana from the letters and digits that they touch. Korean joins its particles to any word, as in
 * {@code API를}, and the tokenizer leaves that in one piece.
 */
final class MixedScriptFilter extends TokenFilter {
    private static final String LETTERS = StandardTokenizer.TOKEN_TYPES[StandardTokenizer.ALPHANUM];

    /** The filter that pairs characters treats Katakana as it does Hangul. */
    private static final String CHARACTERS = StandardTokenizer.TOKEN_TYPES[StandardTokenizer.HANGUL];

    private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
    private final OffsetAttribute offset = addAttribute(OffsetAttribute.class);
    private final PositionIncrementAttribute increment = addAttribute(PositionIncrementAttribute.class);
    private final TypeAttribute type = addAttribute(TypeAttribute.class);

    /** The token that is being parted, where it starts in the text, and how much of it is done. */
    private String mixed = "";

    private int start;
    private int done;

    MixedScriptFilter(TokenStream input) {
        super(input);
    }

    @Override
    public boolean incrementToken() throws IOException {
        while (!nextPart()) {
            if (!input.incrementToken()) {
                return false;
            } else if (!isMixed()) {
                return true;
            }
            mixed = term.toString();
            start = offset.startOffset();
            done = 0;
        }
        return true;
    }

    @Override
    public void reset() throws IOException {
        super.reset();
        mixed = "";
    }

    private boolean isMixed() {
        char[] units = term.buffer();
        for (int i = 0; i < term.length(); i++) {
            if (Words.isCutIntoCharacters(units[i])) {
                return type.type().equals(LETTERS);
            }
        }
        return false;
    }

    /** Passes over a part that only joins two others, such as an underscore. */
    private boolean nextPart() {
        while (done < mixed.length()) {
            int from = done;
            boolean characters = Words.isCutIntoCharacters(mixed.charAt(from));
            while (done < mixed.length() && Words.isCutIntoCharacters(mixed.charAt(done)) == characters) {
                done++;
            }
            String part = mixed.substring(from, done);
            if (part.codePoints().anyMatch(Character::isLetterOrDigit)) {
                term.setEmpty().append(part);
                offset.setOffset(start + from, start + done);
                increment.setPositionIncrement(1);
                type.setType(characters ? CHARACTERS : LETTERS);
                return true;
            }
        }
        return false;
    }
}
