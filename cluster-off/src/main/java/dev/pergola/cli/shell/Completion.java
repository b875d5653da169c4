package dev.pergola.cli.shell;

import dev.pergola.PergolaException;
import dev.pergola.Row;
import dev.pergola.cli.terminal.ControlCharacters;
import dev.pergola.query.aggregate.AggregateFunction;
import dev.pergola.query.function.Topic;
import dev.pergola.query.syntax.ScriptText;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;
import org.jspecify.annotations.Nullable;

/** Offers labels after a colon, properties after a dot or as a key in braces, and elsewhere keywords and functions. */
final class Completion implements Completer {
    private final Connection connection;
    private @Nullable Row description;

    Completion(Connection connection) {
        this.connection = connection;
    }

    /** A statement may have added names, or chosen another graph. */
    void forgetNames() {
        description = null;
    }

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        String before =
                line.line().substring(0, line.cursor() - line.wordCursor()).stripTrailing();
        char last = before.isEmpty() ? ' ' : before.charAt(before.length() - 1);
        int bracket = innermostBracket(before);
        if (last == '.' || (bracket == '{' && (last == '{' || last == ','))) {
            offer(names("properties"), candidates);
        } else if (bracket != '{' && ":|&!".indexOf(last) >= 0 && !before.endsWith("||")) {
            offer(names(bracket == '[' ? "edge_labels" : "vertex_labels"), candidates);
        } else {
            Set<String> functions = new TreeSet<>(Topic.functionNames());
            functions.addAll(AggregateFunction.names());
            offer(functions, candidates);
            ScriptText.keywords().stream()
                    .filter(keyword -> !functions.contains(keyword.toLowerCase(Locale.ROOT)))
                    // It would keep RETURN, which is typed far more often, from being completed.
                    .filter(keyword -> !keyword.equals("RETURNING"))
                    .forEach(keyword -> candidates.add(new Candidate(keyword)));
        }
    }

    /** Or -1 if all are closed. */
    private static int innermostBracket(String text) {
        int closed = 0;
        for (int i = text.length() - 1; i >= 0; i--) {
            if (")]}".indexOf(text.charAt(i)) >= 0) {
                closed++;
            } else if ("([{".indexOf(text.charAt(i)) >= 0 && --closed < 0) {
                return text.charAt(i);
            }
        }
        return -1;
    }

    private List<?> names(String column) {
        try {
            if (description == null) {
                description = connection.describeGraph();
            }
        } catch (PergolaException e) {
            return List.of(); // There is no graph yet, or no server. Running the statement will say so.
        }
        return description.values().get(description.columns().indexOf(column)) instanceof List<?> names
                ? names
                : List.of();
    }

    /** A name that could drive the terminal is left out. */
    private static void offer(Collection<?> names, List<Candidate> candidates) {
        for (Object name : names) {
            String text = name.toString();
            if (ControlCharacters.escapeInCell(text).equals(text)) {
                candidates.add(new Candidate(text, text, null, null, null, null, false));
            }
        }
    }
}
