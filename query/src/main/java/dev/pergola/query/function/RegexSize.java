package dev.pergola.query.function;

import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.ErrorCode;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Bounds a regular expression before RE2/J sees it. Compiling cannot be interrupted, and multiplies out counted
 * repetitions without a limit: {@code ((a{1000}){1000}){1000}} would fill the heap. Syntax errors are left to RE2/J.
 */
final class RegexSize {
    static final int LIMIT = 20_000;

    /** A Unicode class is a table of about a thousand numbers. */
    private static final int UNICODE_CLASS_SIZE = 20;

    /** Old Cyrillic letter forms. Their case folds in a cycle that does not return, where RE2/J loops for ever. */
    private static final int FIRST_UNFOLDABLE = 0x1C80;

    private static final int LAST_UNFOLDABLE = 0x1C88;

    private final String pattern;
    private final Position at;
    private boolean folds;
    private int next;
    private long tables;

    private RegexSize(String pattern, boolean ignoreCase, Position at) {
        this.pattern = pattern;
        this.folds = ignoreCase;
        this.at = at;
    }

    /** Roughly the number of instructions. Throws if it is past the limit. */
    static long of(String pattern, boolean ignoreCase, Position at) {
        RegexSize size = new RegexSize(pattern, ignoreCase, at);
        size.check(pattern.length());
        return size.measure();
    }

    private long measure() {
        Deque<Long> groupStarts = new ArrayDeque<>();
        long total = 4;
        long last = 0;
        while (next < pattern.length()) {
            int count = repetitions();
            if (count >= 0) {
                total += last * Math.max(0, count - 1) + count;
                last = last * Math.max(1, count) + count;
            } else if (take("(")) {
                if (!takeFlags()) {
                    groupStarts.push(total);
                    total += 2;
                    last = 0;
                }
            } else if (take(")")) {
                last = groupStarts.isEmpty() ? 0 : total - groupStarts.pop();
            } else if (take("\\Q")) {
                for (; next < pattern.length() && !take("\\E"); total++) {
                    fold(literal(), -1);
                    last = 1;
                }
            } else {
                if (take("[")) {
                    characterClass();
                } else {
                    fold(character(), -1);
                }
                total++;
                last = 1;
            }
            check(total + tables);
        }
        return total + tables;
    }

    /** Reads a quantifier, and gives the number of copies that it makes; or -1. */
    private int repetitions() {
        if (take("*") || take("+") || take("?")) {
            return 1;
        } else if (pattern.charAt(next) != '{') {
            return -1;
        }
        int most = 0;
        int number = 0;
        for (int i = next + 1; i < pattern.length(); i++) {
            char symbol = pattern.charAt(i);
            if (symbol == '}' && i > next + 1 && pattern.charAt(next + 1) != ',') {
                next = i + 1;
                return most;
            } else if (symbol != ',' && (symbol < '0' || symbol > '9')) {
                break;
            }
            number = symbol == ',' ? 0 : Math.min(LIMIT, 10 * number + symbol - '0');
            most = Math.max(most, number);
        }
        return -1;
    }

    /** Reads the flags after an opening parenthesis, and says whether they are all that it holds. */
    private boolean takeFlags() {
        if (!take("?")) {
            return false;
        }
        for (; next < pattern.length() && "imsU-".indexOf(pattern.charAt(next)) >= 0; next++) {
            folds |= pattern.charAt(next) == 'i';
        }
        return take(")");
    }

    private void characterClass() {
        take("^");
        for (boolean first = true; next < pattern.length() && (first || !take("]")); first = false) {
            int namedEnd = pattern.startsWith("[:", next) ? pattern.indexOf(":]", next) : -1;
            if (namedEnd >= 0) {
                next = namedEnd + 2;
                continue;
            }
            int low = character();
            boolean range = low >= 0 && next + 1 < pattern.length() && !pattern.startsWith("-]", next) && take("-");
            fold(low, range ? character() : -1);
        }
    }

    /** Reads a character or an escape, and gives its code point; or -1 for a class. */
    private int character() {
        if (take("\\p") || take("\\P")) {
            tables += UNICODE_CLASS_SIZE;
            if (take("{")) {
                next = Math.max(next, pattern.indexOf('}', next) + 1);
            } else {
                next++;
            }
            return -1;
        } else if (take("\\x{")) {
            int code = 0;
            while (next < pattern.length() && !take("}")) {
                code = Math.min(Character.MAX_CODE_POINT, 16 * code + Math.max(0, Character.digit(literal(), 16)));
            }
            return code;
        }
        boolean escaped = next + 1 < pattern.length() && take("\\");
        int code = literal();
        return escaped && "dDsSwW".indexOf(code) >= 0 ? -1 : code;
    }

    private int literal() {
        int code = pattern.codePointAt(next);
        next += Character.charCount(code);
        return code;
    }

    /** RE2/J folds the case of a range one character at a time. */
    private void fold(int low, int high) {
        if (!folds) {
            return;
        } else if (low <= LAST_UNFOLDABLE && Math.max(low, high) >= FIRST_UNFOLDABLE) {
            throw at.error(
                    ErrorCode.INVALID_ARGUMENT,
                    "A regular expression that ignores case cannot name the letters U+1C80 to U+1C88, alone or in a"
                            + " range. Match lower(text) instead.");
        }
        tables += Math.max(0, high - low) / 64;
    }

    private boolean take(String symbols) {
        boolean found = pattern.startsWith(symbols, next);
        next += found ? symbols.length() : 0;
        return found;
    }

    private void check(long size) {
        if (size > LIMIT) {
            throw at.error(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The regular expression is past the limit of " + LIMIT + " parts, with its repetitions"
                            + " multiplied out. Use a shorter one.");
        }
    }
}
