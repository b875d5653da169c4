package dev.pergola.query.search;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import org.apache.lucene.analysis.TokenFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;

/**
 * Splits {@code parseHTTPHeader2} and {@code parse_http.header} into their words. Lucene's own filter for this leaves
 * {@code HTTPHeader} in one piece.
 */
final class IdentifierFilter extends TokenFilter {
    private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
    private final PositionIncrementAttribute increment = addAttribute(PositionIncrementAttribute.class);
    private final boolean alsoJoined;
    private final Queue<String> words = new ArrayDeque<>();
    private boolean afterJoined;

    /** @param alsoJoined whether the words come once more as one, in the place of the first */
    IdentifierFilter(TokenStream input, boolean alsoJoined) {
        super(input);
        this.alsoJoined = alsoJoined;
    }

    /** The words of an identifier as one, as a document holds them. What has no words stays as it is. */
    static String joined(String identifier) {
        int[] kept =
                identifier.codePoints().filter(point -> !isSeparator(point)).toArray();
        return kept.length == 0 ? identifier : new String(kept, 0, kept.length);
    }

    @Override
    public boolean incrementToken() throws IOException {
        if (!words.isEmpty()) {
            term.setEmpty().append(words.remove());
            increment.setPositionIncrement(afterJoined ? 0 : 1);
            afterJoined = false;
        } else if (!input.incrementToken()) {
            return false;
        } else if (!isOneWord()) {
            split(term.toString());
            afterJoined = alsoJoined && words.size() > 1;
            if (!words.isEmpty()) {
                term.setEmpty().append(afterJoined ? String.join("", words) : words.remove());
            }
        }
        return true;
    }

    @Override
    public void reset() throws IOException {
        super.reset();
        words.clear();
    }

    private boolean isOneWord() {
        for (int i = 0; i < term.length(); i++) {
            if (term.charAt(i) < 'a' || term.charAt(i) > 'z') {
                return false;
            }
        }
        return true;
    }

    private void split(String token) {
        int[] points = token.codePoints().toArray();
        int start = 0;
        for (int at = 0; at <= points.length; at++) {
            boolean separator = at == points.length || isSeparator(points[at]);
            if (separator || (at > start && startsWord(points, at))) {
                if (at > start) {
                    words.add(new String(points, start, at - start));
                }
                start = separator ? at + 1 : at;
            }
        }
    }

    private static boolean isSeparator(int point) {
        return point == '’' || (point < 0x80 && !Character.isLetterOrDigit(point));
    }

    private static boolean startsWord(int[] points, int at) {
        int before = points[at - 1];
        if (Character.isDigit(before) != Character.isDigit(points[at])) {
            return true;
        }
        // The last capital of a run belongs to the next word, unless only a plural s follows, as in URLs.
        int left = points.length - at - 1;
        boolean plural = left > 0 && points[at + 1] == 's' && (left == 1 || !Character.isLowerCase(points[at + 2]));
        return Character.isUpperCase(points[at])
                && (!Character.isUpperCase(before) || (left > 0 && Character.isLowerCase(points[at + 1]) && !plural));
    }
}
