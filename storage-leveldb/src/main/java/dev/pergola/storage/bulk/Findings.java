package dev.pergola.storage.bulk;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An import's errors and warnings, in the order of their files and lines, whichever thread met them first. */
public final class Findings {
    public static final int MAX_ERRORS = 20;

    private static final int MAX_WARNINGS = 200;
    private static final int LINE_BITS = 40;
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    private record Finding(long place, String text) {}

    private record File(String name, LongFunction<String> locator) {}

    private static final Comparator<Finding> IN_FILE_ORDER =
            Comparator.comparingLong(Finding::place).thenComparing(Finding::text);

    private final List<File> files = new ArrayList<>();
    private final NavigableSet<Finding> errors = new TreeSet<>(IN_FILE_ORDER);
    private final NavigableSet<Finding> warnings = new TreeSet<>(IN_FILE_ORDER);
    private final List<String> notes = new ArrayList<>();
    private volatile @Nullable RejectLog rejects;
    private volatile boolean moreErrors;
    private long moreWarnings;

    /** Registers a file, and returns its number. */
    public int addFile(String name) {
        return addFile(name, line -> "line " + line);
    }

    /** The same for a file whose rows are numbered otherwise. The locator puts such a number in words. */
    public synchronized int addFile(String name, LongFunction<String> locator) {
        files.add(new File(name, locator));
        return files.size() - 1;
    }

    /** A file and a line as one number. Line 0 stands for the whole file. */
    public static long place(int file, long line) {
        return (long) file << LINE_BITS | line;
    }

    public static int fileOf(long place) {
        return (int) (place >>> LINE_BITS);
    }

    public synchronized String describe(long place) {
        long line = place & ((1L << LINE_BITS) - 1);
        File file = files.get(fileOf(place));
        return line == 0 ? file.name() : file.name() + " " + file.locator().apply(line);
    }

    /** From now on, faulty rows go to the log and are no errors. */
    public void divertRejects(RejectLog log) {
        rejects = log;
    }

    /** Whether the import goes on without the rows that are rejected. */
    public boolean divertsRejects() {
        return rejects != null;
    }

    /** A fault of one row, which the caller then leaves out. */
    public void reject(long place, String message) {
        RejectLog log = rejects;
        if (log == null) {
            error(place, message);
        } else {
            log.add(place, message);
        }
    }

    /** A fault that fails the import. */
    public synchronized void error(long place, String message) {
        moreErrors |= overflows(errors, MAX_ERRORS, place, message);
    }

    public synchronized void warn(long place, String message) {
        moreWarnings += overflows(warnings, MAX_WARNINGS, place, message) ? 1 : 0;
    }

    /** A warning about the whole import. It comes last, and is never cut off. */
    public synchronized void note(String message) {
        notes.add(printable(message));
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
        lines.addAll(notes);
        return List.copyOf(lines);
    }

    /** Adds a finding, and says whether one had to go. Its place is put in words at once, while its file is open. */
    private boolean overflows(NavigableSet<Finding> kept, int limit, long place, String message) {
        if (kept.size() == limit && place > kept.last().place()) {
            return true;
        }
        kept.add(new Finding(place, printable(describe(place) + ": " + message)));
        return kept.size() > limit && kept.pollLast() != null;
    }

    private static List<String> lines(NavigableSet<Finding> findings) {
        return findings.stream().map(Finding::text).distinct().toList();
    }

    /** Messages quote cells, whose control characters must neither break a line nor reach a terminal. */
    private static String printable(String text) {
        return CONTROL.matcher(text)
                .replaceAll(match -> Matcher.quoteReplacement(
                        String.format("\\u%04X", (int) match.group().charAt(0))));
    }
}
