package dev.pergola.query.function;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.Literals;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The regular expression that one expression used last. It is charged to the query, and matches on its clock. */
final class Regex {
    private final Meter meter;
    private String source = "";
    private boolean ignoresCase;
    private @Nullable Pattern pattern;
    private long reserved;

    Regex(Meter meter) {
        this.meter = meter;
    }

    /** Compiles the pattern, unless it is the one from the last time. */
    Regex use(String text, boolean ignoreCase, Position at) {
        if (pattern != null && ignoreCase == ignoresCase && text.equals(source)) {
            return this;
        }
        pattern = null;
        long size = RegexSize.of(text, ignoreCase, at);
        charge(size * 256);
        meter.work(size * 16);
        try {
            Pattern compiled = Pattern.compile(text, ignoreCase ? Pattern.CASE_INSENSITIVE : 0);
            // Each instruction can have two threads, and each thread has its own copy of the groups.
            charge(size * 256 + 16L * compiled.programSize() * compiled.groupCount());
            pattern = compiled;
        } catch (PatternSyntaxException e) {
            throw at.error(
                    ErrorCode.INVALID_ARGUMENT,
                    "The regular expression is not valid: " + e.getDescription() + " at "
                            + Literals.show(e.getPattern())
                            + ". The syntax is that of RE2, which has no backreferences or lookarounds.");
        } catch (StackOverflowError e) {
            throw tooDeep(at);
        }
        source = text;
        ignoresCase = ignoreCase;
        return this;
    }

    /** What a search makes of a text. */
    <T extends @Nullable Object> T search(String text, Position at, Function<Matcher, T> search) {
        Pattern compiled = Objects.requireNonNull(pattern);
        long workPerChar = 1 + compiled.programSize() * (1L + compiled.groupCount() / 8) / 16;
        try {
            return search.apply(compiled.matcher(new MeteredText(text, meter, workPerChar)));
        } catch (StackOverflowError e) {
            // The matcher recurses through a run of optional parts. Nothing else shares it.
            pattern = null;
            throw tooDeep(at);
        }
    }

    private void charge(long bytes) {
        meter.reserve(bytes - reserved);
        reserved = bytes;
    }

    private static CodedException tooDeep(Position at) {
        return at.error(
                ErrorCode.LIMIT_EXCEEDED,
                "The regular expression has too many nested or optional parts in a row. Simplify it.");
    }

    /** A text that looks at the query's clock while the matcher reads it. */
    private record MeteredText(String text, Meter meter, long workPerChar) implements CharSequence {
        @Override
        public char charAt(int index) {
            meter.work(workPerChar);
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
