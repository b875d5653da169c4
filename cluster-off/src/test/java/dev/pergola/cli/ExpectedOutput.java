package dev.pergola.cli;

import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a page says that an example prints. Blank lines, runs of spaces and the lengths of a table's rules do not
 * matter. {@code ...} stands for any text, and alone on a line for any lines.
 */
record ExpectedOutput(String text) {
    private static final String ANY = "...";

    boolean matches(String printed) {
        String pattern = lines(text).map(ExpectedOutput::pattern).collect(Collectors.joining());
        return Pattern.matches(pattern, lines(printed).map(line -> line + "\n").collect(Collectors.joining()));
    }

    private static String pattern(String line) {
        if (line.equals(ANY)) {
            return "(?s:.*\n)?";
        }
        return Stream.of(line.split(Pattern.quote(ANY), -1))
                .map(Pattern::quote)
                .collect(Collectors.joining(".*", "", "\n"));
    }

    private static Stream<String> lines(String text) {
        return text.lines()
                .map(line -> line.strip().replaceAll("\\s+", " "))
                .map(line -> line.matches("[-+]+") ? line.replaceAll("-+", "-") : line)
                .filter(line -> !line.isEmpty());
    }
}
