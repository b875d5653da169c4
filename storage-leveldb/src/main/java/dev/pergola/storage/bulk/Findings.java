package dev.pergola.storage.bulk;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An import's errors and warnings, in the order of their files and lines, whichever thread met them first. */
public final class Findings {
    private static final int MAX_ERRORS = 20;
    private static final int MAX_WARNINGS = 200;
    private static final int LINE_BITS = 40;
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    private record Finding(long place, String message) {}

    private static final Comparator<Finding> IN_FILE_ORDER =
            Comparator.comparingLong(Finding::place).thenComparing(Finding::message);

    private final List<String> files = new ArrayList<>();
    private final NavigableSet<Finding> errors = new TreeSet<>(IN_FILE_ORDER);
    private final NavigableSet<Finding> warnings = new TreeSet<>(IN_FILE_ORDER);
    private volatile boolean moreErrors;
    private long moreWarnings;

    /** Registers a file, and returns its number. */
    public synchronized int addFile(String name) {
        files.add(name);
        return files.size() - 1;
    }

    /** A file and a line as one number. Line 0 stands for the whole file. */
    public static long place(int file, long line) {
        return (long) file << LINE_BITS | line;
    }

    public synchronized String describe(long place) {
        long line = place & ((1L << LINE_BITS) - 1);
        return files.get((int) (place >>> LINE_BITS)) + (line == 0 ? "" : " line " + line);
    }

    public synchronized void error(long place, String message) {
        errors.add(new Finding(place, message));
        if (errors.size() > MAX_ERRORS) {
            errors.pollLast();
            moreErrors = true;
        }
    }

    public synchronized void warn(long place, String message) {
        warnings.add(new Finding(place, message));
        if (warnings.size() > MAX_WARNINGS) {
            warnings.pollLast();
            moreWarnings++;
        }
    }

    /** Whether there are more errors than will be shown, so that reading on is of no use. */
    public boolean hasEnoughErrors() {
        return moreErrors;
    }

    /** Throws the first errors, if there are any, as one {@code import_error} with a line for each. */
    public synchronized void throwErrors() {
        if (errors.isEmpty()) {
            return;
        }
        String ending =
                moreErrors ? "\nThose are the first " + MAX_ERRORS + " errors. " : errors.size() > 1 ? "\n" : " ";
        throw new CodedException(
                ErrorCode.IMPORT_ERROR, String.join("\n", lines(errors)) + ending + "Nothing was imported.");
    }

    public synchronized List<String> warnings() {
        List<String> lines = new ArrayList<>(lines(warnings));
        if (moreWarnings > 0) {
            lines.add("There are " + moreWarnings + " more warnings.");
        }
        return List.copyOf(lines);
    }

    /** Messages quote cells, whose control characters must neither break a line nor reach a terminal. */
    private List<String> lines(NavigableSet<Finding> findings) {
        return findings.stream()
                .map(finding -> CONTROL.matcher(describe(finding.place()) + ": " + finding.message())
                        .replaceAll(match -> Matcher.quoteReplacement(
                                String.format("\\u%04X", (int) match.group().charAt(0)))))
                .toList();
    }
}
